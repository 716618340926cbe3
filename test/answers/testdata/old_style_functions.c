// flags: -std=gnu89 -w
/* Functions in the old style are compiled for every device, and a library function with no declaration has
   the type that the host compiler gives it. */
int calls;

note(step) { calls += step; }

static double scaled(x, by, count, rows)
float x;
unsigned char by;
short count;
double rows[count][2];
{
    return x * by + rows[count - 1][1] + sizeof x;
}

static none() { return 7; }

main() {
    double rows[2][2] = {{0, 0}, {0, 0.5}};
    char text[4] = "abc";
    int wrong = 0;
#pragma acc serial copy(wrong)
    {
        char *end;
        note(2, "more than it takes");
        wrong |= calls != 2 || none(1) != 7;
        wrong |= scaled(1.5f, 258, 2, rows) != 7.5;
        end = memset(text + 1, 'x', strlen(text) - 2);
        wrong |= *end != 'x' || end[1] != 'c';
    }
    return wrong || calls != 2;
}
