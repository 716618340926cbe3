#include <stdio.h>

#include "sum.h"

int main(void) {
    printf("sum %.0f\n", sum(COUNT));
    return 0;
}
