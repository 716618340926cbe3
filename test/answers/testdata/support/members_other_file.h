struct fluid {
    char kind;
    double density, viscosity, scale, cells[4];
};

struct series {
    int count;
    double *samples;
};

void put(struct fluid *f), take(struct fluid *f);
#pragma acc routine seq
double product(const struct fluid *f);
#pragma acc routine seq
double last_sample(struct series s);
