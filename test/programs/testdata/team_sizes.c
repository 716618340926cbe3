/* Any number of gangs, workers and lanes gives the same answer, and so do atomics on a team's own data. */
#include "check.h"

enum { G = 3, W = 5, V = 71 };
static int out[G][W][V];

static void clear(void) {
    for (int j = 0; j < G * W; j++)
        FILL(out[j / W][j % W], V, v, 0);
}

#define AT(i) out[(i) / V / W][(i) / V % W][(i) % V]

static void one_nest(int gangs, int workers, int lanes) {
    long total = 0;
    clear();
#pragma acc parallel loop collapse(3) num_gangs(gangs) num_workers(workers) vector_length(lanes) reduction(+ : total)
    for (int g = 0; g < G; g++)
        for (int w = 0; w < W; w++)
            for (int v = 0; v < V; v++)
                total += out[g][w][v] += v + 1;
    CHECK_EQ(total, G * W * V * (V + 1) / 2);
    CHECK_EACH(i, G * W * V, AT(i) == i % V + 1);
}

static void three_levels(int gangs, int workers, int lanes) {
    int most = 0;
    clear();
#pragma acc parallel loop gang num_gangs(gangs) num_workers(workers) vector_length(lanes) reduction(max : most)
    for (int g = 0; g < G; g++) {
        int total = 0;
#pragma acc loop worker reduction(+ : total)
        for (int w = 0; w < W; w++) {
            int sum = g;
#pragma acc loop vector reduction(+ : sum)
            for (int v = 0; v < V - w; v++)
                sum++;
#pragma acc loop vector
            for (int v = 0; v < V; v++)
                out[g][w][v] += sum;
            total += sum;
        }
        most = total > most ? total : most;
    }
    CHECK_EQ(most, W * (G - 1 + V) - W * (W - 1) / 2);
    CHECK_EACH(i, G * W * V, AT(i) == i / V / W + V - i / V % W);
}

/* Neighbouring counters share a word, and the last word of each array is not whole. */
static void narrow_atomics(int gangs, int workers, int lanes) {
#pragma acc parallel loop gang num_gangs(gangs) num_workers(workers) vector_length(lanes)
    for (int g = 0; g < G; g++) {
        unsigned char bytes[3] = {250, 0, 0};
        short halves[3] = {0};
        signed char ticket = -100, taken[V] = {0};
        _Bool seen = 0;
        float sum = 0;
#pragma acc loop worker vector
        for (int v = 0; v < V; v++) {
            signed char mine;
#pragma acc atomic
            bytes[v % 3] += 2;
#pragma acc atomic
            halves[v % 3] -= 1000;
#pragma acc atomic capture
            mine = ticket++;
            taken[mine + 100] = 1;
#pragma acc atomic
            seen |= v == 40;
#pragma acc atomic
            sum += 0.5f;
        }
        int count = 0;
        for (int v = 0; v < V; v++)
            count += taken[v];
        int results[] = {bytes[0], bytes[2], halves[1], halves[2], ticket, count, seen, 2 * sum};
        for (int r = 0; r < 8; r++)
            out[g][0][r] = results[r];
    }
    int want[] = {(250 + 48) % 256, 46, -24000, -23000, V - 100, V, 1, V};
    CHECK_EACH(i, 8 * G, out[i / 8][0][i % 8] == want[i % 8]);
}

int main(void) {
    int sizes[][3] = {{1, 1, 1}, {2, 1, 33}, {7, 3, 5}, {2, 7, 32}, {1, 2, 100}, {3, 33, 1}, {2, 0, 31}, {2, 6, 0}, {1, 100, 5000}};
    for (int s = 0; s < 9; s++) {
        one_nest(sizes[s][0], sizes[s][1], sizes[s][2]);
        three_levels(sizes[s][0], sizes[s][1], sizes[s][2]);
        narrow_atomics(sizes[s][0], sizes[s][1], sizes[s][2]);
    }
    return finish();
}
