/* Regions that print, and then end the program in the way that the argument names. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { G = 3, W = 4, V = 70 };
enum ending { NONE, LANE, WORKER, GANG, ROUTINE, TEAM_ROUTINE, EXIT, LANE_STACK, GANG_STACK, ROUTINE_STACK, GUARD, ENDINGS };
static const char names[][16] = {"none", "lane", "worker", "gang", "routine", "team_routine", "exit", "lane_stack", "gang_stack", "routine_stack", "guard"};
static int cells[G][W][V];
static float lengths[ENDINGS]; /* a launch cannot forecast the stack from these */

#pragma acc routine seq
static int checked(int x, enum ending ending) {
    if (ending == ROUTINE && x == 69)
        abort();
    if (ending == EXIT && x == 69)
        exit(7);
    return x;
}

#pragma acc routine seq
static int through_array(int x, int length) {
    int array[length];
    array[length - 1] = x;
    return array[length - 1];
}

#pragma acc routine vector
static int total(const int *row, enum ending ending) {
    int sum = 0;
#pragma acc loop vector reduction(+ : sum)
    for (int v = 0; v < V; v++) {
        assert(ending != TEAM_ROUTINE || v != 33);
        sum += row[v];
    }
    return sum;
}

static void teams(enum ending ending) {
#pragma acc parallel loop gang
    for (int g = 0; g < G; g++) {
        if (g == 1)
            printf("gang %d\n", g);
        assert(ending != GANG || g != 1);
#pragma acc loop worker
        for (int w = 0; w < W; w++) {
            assert(ending != WORKER || w != 2);
#pragma acc loop vector
            for (int v = 0; v < V; v++) {
                assert(ending != LANE || v != 65);
                cells[g][w][v] = checked(v, ending);
            }
            int sum = total(cells[g][w], ending);
            if (g == 1 && w == 3)
                printf("%s %5d\n", names[ending], sum);
        }
    }
}

static void stacks(void) {
#pragma acc parallel loop gang
    for (int g = 0; g < G; g++) {
        int ours[V + (int)lengths[GANG_STACK] * g], sum = 0;
#pragma acc loop vector
        for (int v = 0; v < V; v++) {
            int mine[1 + (int)lengths[LANE_STACK] * (v == 40)];
            mine[0] = through_array(v, 1 + (int)lengths[ROUTINE_STACK] * (v == 40));
            ours[v] = mine[0];
        }
#pragma acc loop vector reduction(+ : sum)
        for (int v = 0; v < V; v++)
            sum += ours[V - 1 - v];
        cells[g][0][0] = sum;
    }
    printf("%d\n", cells[2][0][0]);
}

/* The assertion is all that stands between the loop and a wild store. */
static void guard(long far) {
#pragma acc parallel loop gang
    for (int g = 0; g < G; g++) {
        int sum = 0;
#pragma acc loop vector reduction(+ : sum)
        for (int v = 0; v < V; v++) {
            long at = v == 9 ? far : v;
            assert(at < V);
            sum += cells[g][0][at] = 1;
        }
        cells[g][1][0] = sum;
    }
}

int main(int count, char **arguments) {
    enum ending ending = NONE;
    while (count > 1 && strcmp(names[ending], arguments[1]) != 0)
        ending++;
    lengths[ending] = 1 << 20;
    teams(ending);
    stacks();
    guard(ending == GUARD ? 1L << 40 : 9);
    puts("finished");
}
