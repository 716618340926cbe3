/* Runs statements that set `result` from `i`, in a region and on the host, and compares. */
#include "check.h"

enum { TWIN_COUNT = 1009 };

#define TWIN(T, ...)                                                                               \
    do {                                                                                           \
        static T on_device[TWIN_COUNT], on_host[TWIN_COUNT];                                       \
        _Pragma("acc parallel loop copyout(on_device)") for (int i = 0; i < TWIN_COUNT; i++) {     \
            T result = 0;                                                                          \
            __VA_ARGS__;                                                                           \
            on_device[i] = result;                                                                 \
        }                                                                                          \
        for (int i = 0; i < TWIN_COUNT; i++) {                                                     \
            T result = 0;                                                                          \
            __VA_ARGS__;                                                                           \
            on_host[i] = result;                                                                   \
        }                                                                                          \
        CHECK_EACH(i, TWIN_COUNT, on_device[i] == on_host[i]);                                     \
    } while (0)
