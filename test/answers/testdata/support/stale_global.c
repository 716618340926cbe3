/* Routines whose globals their callers cannot see. */
#include <stdlib.h>

double gain, table[4], *samples, *cursor;
int calls;
static double bias;
static const double halves[2] = {0.5, 1.5};
static struct {
    int count;
    double *weights;
} model;

#pragma acc routine seq
double offset(void);

#pragma acc routine seq
double scaled(int i) { return gain * i + bias + table[i] + offset() + halves[i % 2]; }

#pragma acc routine seq
void count(void) {
#pragma acc atomic update
    calls++;
}

#pragma acc routine seq
double take(void) { return *cursor++ + samples[0]; }

#pragma acc routine seq
double weight(int i) { return model.count * model.weights[i]; }

#pragma acc routine seq
int ticket(void) {
    static int next = 10;
    return next++;
}

void set_bias(double value) { bias = value; }

void set_model(int count, double *weights) {
    model.count = count;
    model.weights = weights;
}
