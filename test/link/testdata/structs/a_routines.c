struct point { double x, y; struct point *next; };
struct other_name { int first, second; };

#pragma acc routine seq
struct point mirrored(struct point p) { return (struct point){p.y, p.x, 0}; }

#pragma acc routine seq
void stretch(struct point *p) { p->x *= 2; }

#pragma acc routine seq
void bump(struct other_name *pair) { pair->second++; }
