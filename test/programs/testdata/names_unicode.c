/* Identifiers beyond ASCII, in code and in clauses. */
#include "check.h"

static double données[BIG];

struct größe {
    int länge;
};

static double 二倍(double 値) { return 2 * 値; }

static void étape(void) {
    double Δt = 0.5, Σ = 0, with$dollar = 1;
    struct größe maß = {BIG};
#pragma acc parallel loop copyout(données[0 : maß.länge]) firstprivate(Δt) reduction(+ : Σ)
    for (int ι = 0; ι < maß.länge; ι++) {
        données[ι] = 二倍(ι * \u0394t);
        Σ += with$dollar;
    }
    CHECK_EACH(i, BIG, données[i] == i);
    CHECK(Σ == BIG);
}

int main(void) {
    étape();
    return finish();
}
