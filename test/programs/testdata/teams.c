/* Code between the levels of a nest, which a GPU runs on a whole gang or worker at once. */
#include "check.h"

enum { G = 5, W = 7, V = 75 };
static int in[G][W][V], out[G][W][V], per_worker[G][W], per_gang[G], counter;

static int sum_of_row(int g, int w) {
    int sum = 0;
    for (int v = 0; v < V; v++)
        sum += in[g][w][v];
    return sum;
}

static void check_three_levels(void) {
    for (int g = 0; g < G; g++) {
        int total = 0;
        for (int w = 0; w < W; w++) {
            int sum = sum_of_row(g, w);
            total += sum;
            CHECK_EQ(per_worker[g][w], sum);
            CHECK_EACH(v, V, out[g][w][v] == sum - in[g][w][V - 1 - v]);
        }
        CHECK_EQ(per_gang[g], total);
        per_gang[g] = 0;
    }
}

#define THREE_LEVELS(directive)                                                                    \
    do {                                                                                           \
        _Pragma(directive) for (int g = 0; g < G; g++) {                                           \
            int total = 0;                                                                         \
            _Pragma("acc loop worker reduction(+:total)") for (int w = 0; w < W; w++) {            \
                int sum = 0, reversed[V];                                                          \
                _Pragma("acc loop vector reduction(+:sum)") for (int v = 0; v < V; v++) {          \
                    sum += in[g][w][v];                                                            \
                    reversed[V - 1 - v] = in[g][w][v];                                             \
                }                                                                                  \
                per_worker[g][w] = sum;                                                            \
                _Pragma("acc loop vector") for (int v = 0; v < V; v++)                             \
                    out[g][w][v] = per_worker[g][w] - reversed[v];                                 \
                total += sum;                                                                      \
            }                                                                                      \
            per_gang[g] = total;                                                                   \
        }                                                                                          \
        check_three_levels();                                                                      \
    } while (0)

static void shapes(void) {
    THREE_LEVELS("acc parallel loop gang");
    THREE_LEVELS("acc parallel loop gang num_workers(3) vector_length(32)");
    THREE_LEVELS("acc parallel loop gang num_gangs(2) vector_length(64)");
}

static int take_ticket(void) {
    int ticket;
#pragma acc atomic capture
    ticket = ++counter;
    return ticket;
}

/* An effect happens once, and all the lanes learn its result. */
static void broadcasts(void) {
    counter = 0;
#pragma acc parallel loop gang
    for (int g = 0; g < G; g++) {
        int ticket = take_ticket(), *row = out[g][per_gang[g]++];
        double half = (per_gang[g] += 2) / 2.0;
#pragma acc loop vector
        for (int v = 0; v < V; v++)
            row[v] = ticket + (int)(2 * half);
    }
    int tickets = 0;
    for (int g = 0; g < G; g++) {
        tickets += out[g][0][0] - 3;
        CHECK_EACH(v, V, out[g][0][v] == out[g][0][0] && per_gang[g] == 3);
    }
    CHECK(counter == G && tickets == G * (G + 1) / 2);
}

/* Workers take different paths, and leave their loops at different times. */
#define UNEVEN(loop, inner)                                                                        \
    loop for (int w = 0; w < G * W; w++) {                                                         \
        int *row = rows[w], rounds = 0;                                                            \
        if (w % 5 == 4)                                                                            \
            continue;                                                                              \
        for (;;) {                                                                                 \
            int largest = 0;                                                                       \
            inner for (int v = 0; v < V; v++) {                                                    \
                row[v] /= 2;                                                                       \
                largest = row[v] > largest ? row[v] : largest;                                     \
            }                                                                                      \
            if (largest < w)                                                                       \
                break;                                                                             \
            switch (row[1] % 3) {                                                                  \
            case 0:                                                                                \
                row[0] += largest % 2;                                                             \
                break;                                                                             \
            case 1:                                                                                \
                inner for (int v = 0; v < V; v++) row[v] -= row[v] > 0;                            \
            }                                                                                      \
            if (++rounds > w)                                                                      \
                break;                                                                             \
        }                                                                                          \
        row[2] = rounds;                                                                           \
    }

static void control_flow(void) {
    static int rows[G * W][V], want[G * W * V];
    FILL(&rows[0][0], G * W * V, i, i * 37 % 1001);
    UNEVEN(, );
    FILL(want, G * W * V, i, (&rows[0][0])[i]);
    FILL(&rows[0][0], G * W * V, i, i * 37 % 1001);
    UNEVEN(_Pragma("acc parallel loop gang worker"), _Pragma("acc loop vector reduction(max:largest)"));
    CHECK_EACH(i, G * W * V, (&rows[0][0])[i] == want[i]);
}

/* A scalar that lanes assign has, afterwards, the value from the last iteration that did. */
static void last_values(void) {
    int found = -1, index, always;
#pragma acc kernels
    for (int g = 0; g < G; g++) {
        for (index = 0; index < V; index++) {
            always = in[g][1][index];
            if (always % 11 == 3 && g < G - 1)
                found = g * V + index;
        }
        per_gang[g] = always + index;
    }
    int want = -1;
    for (int i = 0; i < (G - 1) * V; i++)
        want = in[i / V][1][i % V] % 11 == 3 ? i : want;
    CHECK(want >= 0 && found == want && index == V && always == in[G - 1][1][V - 1]);
    CHECK_EACH(g, G, per_gang[g] == in[g][1][V - 1] + V);
}

/* The inner loop is parallel only where its pointers turn out not to overlap. */
static void overlap(int shift) {
    static int rows[G][2 * V];
    for (int g = 0; g < G; g++)
        FILL(rows[g], 2 * V, i, i % V);
#pragma acc parallel loop gang
    for (int g = 0; g < G; g++) {
        int *from = rows[g], *to = from + shift;
#pragma acc loop auto
        for (int v = 0; v < V - 1; v++)
            to[v] = from[v] + 2;
    }
    for (int g = 0; g < G; g++)
        CHECK_EACH(v, V - 1, rows[g][shift + v] == (shift == 1 ? 2 * v + 2 : v + 2));
}

/* Each gang counts in order into a table of its own, so its lanes must not share that loop. */
static void gang_state(void) {
    static int bins[4];
#pragma acc parallel num_gangs(3)
    {
        int own[4] = {0};
#pragma acc loop gang
        for (int i = 0; i < G * W * V; i++)
            own[in[i / V / W][i / V % W][i % V] % 4]++;
        for (int k = 0; k < 4; k++) {
#pragma acc atomic
            bins[k] += own[k];
        }
    }
    CHECK_EQ(bins[0] + bins[1] + bins[2] + bins[3], G * W * V);

    int total = 0, *own = bins;
#pragma acc parallel num_gangs(3) firstprivate(own[0 : 4]) reduction(+ : total)
    {
#pragma acc loop
        for (int i = 0; i < G * W * V; i++)
            own[in[i / V / W][i / V % W][i % V] % 4]++;
        total += own[0] + own[1] + own[2] + own[3];
    }
    CHECK_EQ(total, (3 + 1) * G * W * V);
}

int main(void) {
    FILL(&in[0][0][0], G * W * V, i, i * 7 % 101);
    shapes();
    broadcasts();
    control_flow();
    last_values();
    overlap(opaque(1));
    overlap(opaque(V));
    gang_state();
    return finish();
}
