// warnings: 1
/* printf in a region reaches standard output by the time that the region ends. */
#include "check.h"
#include <string.h>
#include <unistd.h>

int main(void) {
    FILE *capture = tmpfile();
    int saved = dup(STDOUT_FILENO);
    if (!capture || saved < 0 || dup2(fileno(capture), STDOUT_FILENO) < 0) {
        perror("capturing standard output");
        return 1;
    }

    float third = 0.25f;
    char letter = 'x';
#pragma acc serial
    printf("%d %.2f %c %s %lld 100%%\n", -7, third, letter, "\"text\"", 1LL << 40);
    char unterminated[3] = {'a', 'b', 'c'};
#pragma acc serial copyin(unterminated)
    printf("%.3s %*.*s%.s|%.*s\n", unterminated, 4, 3, unterminated, unterminated, -1, letter ? "all" : "");
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++)
        if (i % (BIG / 2 - 1) == 1)
            printf("hit\n");
#pragma acc kernels
    for (int i = 0; i < BIG; i++)
        if (i % (BIG / 4) == 0)
            printf("%d,", i / (BIG / 4));

    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    char text[200] = "";
    rewind(capture);
    CHECK(fread(text, 1, sizeof text - 1, capture) > 0);
    CHECK_THAT(!strcmp(text, "-7 0.25 x \"text\" 1099511627776 100%\nabc  abc|all\nhit\nhit\nhit\n0,1,2,3,4,"),
               "the regions printed: %s", text);
    return finish();
}
