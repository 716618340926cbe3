// Structs pass by value and by address, also where the files name one type differently.
// says: 'mirrored' is inlined
// says: 'bump' is inlined
struct point { double x, y; struct point *next; };
struct pair { int a, b; };
#pragma acc routine seq
struct point mirrored(struct point p);
#pragma acc routine seq
void stretch(struct point *p);
#pragma acc routine seq
void bump(struct pair *pair);

enum { N = 100 };

int main(void) {
    static struct point points[N];
    static struct pair pairs[N];
#pragma acc parallel loop copy(points, pairs)
    for (int i = 0; i < N; i++) {
        points[i].x = i;
        points[i].y = 1;
        stretch(&points[i]);
        points[i] = mirrored(points[i]);
        pairs[i].b = i;
        bump(&pairs[i]);
        pairs[i].a = pairs[i].b;
    }
    for (int i = 0; i < N; i++)
        if (points[i].x != 1 || points[i].y != 2 * i || pairs[i].a != i + 1) return 1;
    return 0;
}
