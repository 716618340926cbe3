// Calls a kernel with an array of pointers to its arguments.
#pragma once

namespace cuda_double {

template <int...> struct Indices {};

template <class... A, int... I>
__attribute__((no_sanitize_address)) void call(void (*kernel)(A...), void *const *arguments, Indices<I...>)
{
    kernel(*(A *)arguments[I]...);
}

template <class F, F *kernel> struct Entry;
template <class... A, void (*kernel)(A...)> struct Entry<void(A...), kernel> {
    static_assert((sizeof(A) + ... + 0) <= 32764, "Formal parameter space overflowed");
    static constexpr unsigned sizes[] = {sizeof(A)..., 0};
    static void enter(void *const *arguments) { call(kernel, arguments, Indices<__integer_pack(int(sizeof...(A)))...>()); }
};

} // namespace cuda_double
