/* Globals, statics, initialisers, compound literals and strings in regions. */
#include "twin.h"
#include <string.h>

int external_scale = 3;
static const double coefficients[] = {0.5, 0.25, 0.125};
static struct {
    int offset;
    short table[4];
} settings = {7, {1, 2, 3, 4}};
static const int constant = 11;
extern int defined_later[];
int defined_later[4] = {9, 8, 7, 6};

struct pair {
    int first, second;
};

static void globals(void) {
    TWIN(double, result = external_scale * coefficients[i % 3] + constant);
    TWIN(int, result = settings.offset + settings.table[i % 4] + defined_later[i % 4]);
    external_scale = 4;
    settings.table[1] = -2;
    TWIN(int, extern int external_scale; result = external_scale * settings.table[i % 4]);
}

static int count_calls(void) {
    static int calls;
#pragma acc kernels
    calls++;
    return calls;
}

static void statics(void) {
    count_calls();
    CHECK_EQ(count_calls(), 2);
    TWIN(int, static const int primes[] = {2, 3, 5, 7}; result = primes[i % 4]);
}

static void initialisers(void) {
    TWIN(int, int v[5] = {i, i + 1}; result = v[i % 5]; v[4] = 9; result += v[4]);
    TWIN(int, int m[2][3] = {{1}, [1][1] = i, 4}; result = m[i % 2][i % 3]);
    TWIN(int, int v[] = {[3] = i, [1] = 5}; result = v[i % 4] + sizeof v);
    TWIN(int, struct pair p[2] = {[1].second = i, [0] = {.second = 2}}; result = p[i % 2].second + p[1].first);
    TWIN(int, struct pair p = {i, 2}, q = p; p.first = 0; result = q.first + p.second);
    TWIN(int, int x = {i}; result = x);
}

static void compound_literals(void) {
    TWIN(int, result = (int[]){4, i, 6}[i % 3] + (struct pair){.second = i}.second);
    TWIN(int, int *p = (int[2]){0}; p[i % 2] += i; result = p[0] - p[1]);
    TWIN(int, struct pair *p = &(struct pair){i, 1}; p->second += p->first; result = p->second);
}

static void strings(void) {
    TWIN(int, result = "a\"b\\c\n\0d?\?/" "\xff" "1é"[i % 15]);
    TWIN(int, char text[8] = "abc"; text[1] += i % 5; result = text[i % 8] + sizeof "four");
    TWIN(int, const char *word = i % 2 ? "odd" : "even"; while (*word++) result++);
    TWIN(int, result = L"wide é"[i % 6] + u"ü"[0] + U"😀"[0]);
    TWIN(int, result = __func__[i % 7] + sizeof __func__);
    TWIN(int, char text[8]; memset(text, 0, 8); memcpy(text, "gangway", i % 8); result = strlen(text));
}

int main(void) {
    globals();
    statics();
    initialisers();
    compound_literals();
    strings();
    return finish();
}
