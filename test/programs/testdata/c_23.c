// flags: -w -std=gnu2x
/* C23, as far as each compiler has it. */
#include "twin.h"

[[nodiscard]] static int twice(int x [[maybe_unused]], int) { return 2 * x; }

#if __GNUC__ >= 13 || __clang_major__ >= 19
constexpr int four = 4;
enum small : unsigned char { LARGE = 200, LARGER };

static void keywords(void) {
    TWIN(int, auto x = i * 1'000; bool b = i; result = x + b + sizeof(true));
    TWIN(int, constexpr int five = four + 1; int v[five] = {1}; const int *p = &four; result = sizeof v + *p);
    TWIN(int, int n = i % 5 + 1; int v[n] = {}; result = v[n - 1] + sizeof(LARGER) + LARGER);
    TWIN(int, int *p = nullptr; typeof_unqual(four) k = i; result = (p == nullptr) + ++k);
}
#else
static void keywords(void) {}
#endif

int main(void) {
    TWIN(int, result = twice(i, 0) + 0b101 + sizeof(u8'a'));
    TWIN(int, switch (i % 3) { case 0: result = 1; [[fallthrough]]; case 1: int y = 2; result += y; default: });
    keywords();
    return finish();
}
