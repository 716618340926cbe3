// flags: -w
/* Initializers that override, repeat, leave out braces, or outlive their operand. */
#include "twin.h"

struct pair { int x, y; };
struct nest { int v[3]; char text[4]; struct pair pair; union { int whole; char low; }; };
union number { int whole; double real; };

static void overrides(void) {
    TWIN(int, struct nest n = {.v = {i, 2, 3}, .v = {4}}; result = n.v[0] + n.v[1] + n.v[2]);
    TWIN(int, struct nest n = {.text = "abc", .text = "d"}; result = n.text[i % 4]);
    TWIN(int, struct nest n = {.whole = -1, .low = 1}; result = n.whole == -255);
    TWIN(int, struct nest n = {.v = {i, 2, 3}, .v[1] = 7, 8, 'a'}; result = n.v[i % 3] + n.text[0]);
    TWIN(int, static const int v[2][2] = {{1, 2}, [0] = {5}}; result = v[0][i % 2]);
}

static void ranges(void) {
#ifndef __clang__ /* it cannot compile a range with effects */
    TWIN(int, int x = i; int v[5] = {[0 ... 3] = x++, 9}; result = v[i % 5] + 1000 * x);
#endif
    TWIN(int, struct pair v[] = {[1 ... 3].y = 6}; result = v[i % 4].y + v[i % 4].x + sizeof v);
    TWIN(int, int v[3][4] = {[0 ... 1][1 ... 2] = 8, [2] = {[0 ... 3] = 5}}; result = v[i % 3][i % 4]);
}

static void spellings(void) {
    TWIN(int, char v[] = {"abc"[i % 3], 'd'}; result = v[0] + sizeof v);
    TWIN(int, char v[] = {"ab" "c",}; result = v[i % 4] + sizeof v);
    TWIN(int, struct nest n = {1, 2, i, "ab", 5, 6, 7}; result = n.v[2] + n.text[1] + n.pair.y + n.whole);
    TWIN(int, int v[2] = {i, 2, 3}; result = v[0] + v[1]);
    TWIN(int, struct pair p = {y: i}; int v[3] = {[1] 4}; result = p.x + p.y + v[1]);
    TWIN(double, result = ((union number)(i + 0.5)).real);
    TWIN(int, static __auto_type seven = 7; result = seven);
    TWIN(int, result = R"x(a\n")x"[i % 4]);
}

static void lifetimes(void) {
    TWIN(int, struct pair *p = i % 2 ? &(struct pair){i, 1} : &(struct pair){2}; result = p->x + p->y);
    TWIN(int, int *p = 0; if (i % 2 && (p = (int[]){i, 2 * i})) result = p[1]);
    TWIN(int, struct nest a = {{1, 2}}, b = {{3, i}}; result = *((i % 2 ? a : b).v + 1));
}

int main(void) {
    overrides();
    ranges();
    spellings();
    lifetimes();
    return finish();
}
