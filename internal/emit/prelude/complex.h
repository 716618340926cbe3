/* Complex arithmetic. Products and quotients that come out as NaN are turned back into infinities and zeros,
 * as C's Annex G asks, except by the quick forms. */
#ifndef GW_COMPLEX
#define GW_AS_IT_IS(function) function
#define GW_COMPLEX(T, Z, f, M) \
    GW_INLINE Z gw_complex_make##f(T re, T im) { Z z = {re, im}; return z; } \
    GW_INLINE int gw_complex_equal##f(Z a, Z b) { return a.re == b.re && a.im == b.im; } \
    GW_INLINE Z gw_complex_negate##f(Z z) { return gw_complex_make##f(-z.re, -z.im); } \
    GW_INLINE Z gw_complex_conjugate##f(Z z) { return gw_complex_make##f(z.re, -z.im); } \
    GW_INLINE Z gw_complex_add##f(Z a, Z b) { return gw_complex_make##f(a.re + b.re, a.im + b.im); } \
    GW_INLINE Z gw_complex_subtract##f(Z a, Z b) { return gw_complex_make##f(a.re - b.re, a.im - b.im); } \
    GW_INLINE Z gw_complex_scale##f(Z z, T x) { return gw_complex_make##f(z.re * x, z.im * x); } \
    GW_INLINE Z gw_complex_shrink##f(Z z, T x) { return gw_complex_make##f(z.re / x, z.im / x); } \
    GW_INLINE Z gw_complex_quick_multiply##f(Z a, Z b) { return gw_complex_make##f(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re); } \
    GW_INLINE Z gw_complex_left##f(Z z) { return gw_complex_make##f(-z.im, z.re); } \
    GW_INLINE Z gw_complex_right##f(Z z) { return gw_complex_make##f(z.im, -z.re); } \
    GW_INLINE Z gw_complex_quick_divide##f(Z a, Z b) { \
        if (M(fabs)(b.re) < M(fabs)(b.im)) a = gw_complex_right##f(a), b = gw_complex_right##f(b); \
        if (b.re == 0 && b.im == 0) return gw_complex_shrink##f(a, b.re); \
        T slope = b.im / b.re; \
        return gw_complex_shrink##f(gw_complex_make##f(a.re + a.im * slope, a.im - a.re * slope), b.re + b.im * slope); \
    } \
    GW_INLINE int gw_complex_is_lost##f(Z z) { return z.re != z.re && z.im != z.im; } \
    GW_INLINE int gw_complex_is_infinite##f(Z z) { return M(fabs)(z.re) == gw_inf() || M(fabs)(z.im) == gw_inf(); } \
    GW_INLINE int gw_complex_is_finite##f(Z z) { return M(fabs)(z.re) < gw_inf() && M(fabs)(z.im) < gw_inf(); } \
    /* An infinity becomes a finite number that points the same way, and elsewhere a NaN becomes 0. */ \
    GW_INLINE T gw_complex_tamed_part##f(Z z, T x) { \
        return gw_complex_is_infinite##f(z) || x != x ? M(copysign)((T)(M(fabs)(x) == gw_inf()), x) : x; \
    } \
    GW_INLINE Z gw_complex_tamed##f(Z z) { return gw_complex_make##f(gw_complex_tamed_part##f(z, z.re), gw_complex_tamed_part##f(z, z.im)); } \
    GW_INLINE Z gw_complex_multiply##f(Z a, Z b) { \
        Z product = gw_complex_quick_multiply##f(a, b); \
        if (!gw_complex_is_lost##f(product)) return product; \
        int overflows = gw_complex_is_infinite##f(gw_complex_scale##f(a, b.re)) || gw_complex_is_infinite##f(gw_complex_scale##f(a, b.im)); \
        if (!overflows && !gw_complex_is_infinite##f(a) && !gw_complex_is_infinite##f(b)) return product; \
        return gw_complex_scale##f(gw_complex_quick_multiply##f(gw_complex_tamed##f(a), gw_complex_tamed##f(b)), gw_inf()); \
    } \
    GW_INLINE Z gw_complex_divide##f(Z a, Z b) { \
        Z quotient = gw_complex_quick_divide##f(a, b); \
        int grows = gw_complex_is_infinite##f(a) && gw_complex_is_finite##f(b); \
        int vanishes = gw_complex_is_finite##f(a) && gw_complex_is_infinite##f(b); \
        if (!gw_complex_is_lost##f(quotient) || !(grows || vanishes)) return quotient; \
        Z direction = gw_complex_quick_multiply##f(gw_complex_tamed##f(a), gw_complex_conjugate##f(gw_complex_tamed##f(b))); \
        return gw_complex_scale##f(direction, grows ? gw_inf() : 0); \
    } \
    GW_INLINE T gw_complex_abs##f(Z z) { return M(hypot)(z.re, z.im); } \
    GW_INLINE T gw_complex_arg##f(Z z) { return M(atan2)(z.im, z.re); } \
    GW_INLINE Z gw_complex_proj##f(Z z) { \
        return gw_complex_is_infinite##f(z) ? gw_complex_make##f(gw_inf(), M(copysign)((T)0, z.im)) : z; \
    } \
    GW_INLINE Z gw_complex_exp##f(Z z) { \
        int halves = z.re > (sizeof(T) == 4 ? 88 : 709); /* the size may overflow where the parts do not */ \
        T size = M(exp)(halves ? z.re / 2 : z.re), again = halves ? size : 1; \
        return gw_complex_make##f(size * M(cos)(z.im) * again, z.im == 0 ? z.im : size * M(sin)(z.im) * again); \
    } \
    GW_INLINE Z gw_complex_log##f(Z z) { \
        T size = gw_complex_abs##f(z), big = M(fmax)(M(fabs)(z.re), M(fabs)(z.im)), small = M(fmin)(M(fabs)(z.re), M(fabs)(z.im)); \
        T re = 2 * size > 1 && size < 2 ? M(log1p)((big - 1) * (big + 1) + small * small) / 2 : M(log)(size); \
        return gw_complex_make##f(re, gw_complex_arg##f(z)); \
    } \
    GW_INLINE Z gw_complex_sqrt##f(Z z) { \
        T big = M(sqrt)(M(fabs)(z.re) / 2 + gw_complex_abs##f(z) / 2), small = big == 0 ? 0 : M(fabs)(z.im) / (2 * big); \
        return gw_complex_make##f(z.re < 0 ? small : big, M(copysign)(z.re < 0 ? big : small, z.im)); \
    } \
    GW_INLINE Z gw_complex_pow##f(Z a, Z b) { \
        if (a.re == 0 && a.im == 0) return gw_complex_make##f(b.re == 0 && b.im == 0, 0); \
        return gw_complex_exp##f(gw_complex_multiply##f(b, gw_complex_log##f(a))); \
    } \
    GW_INLINE Z gw_complex_sinh##f(Z z) { return gw_complex_make##f(M(sinh)(z.re) * M(cos)(z.im), M(cosh)(z.re) * M(sin)(z.im)); } \
    GW_INLINE Z gw_complex_cosh##f(Z z) { return gw_complex_make##f(M(cosh)(z.re) * M(cos)(z.im), M(sinh)(z.re) * M(sin)(z.im)); } \
    GW_INLINE Z gw_complex_tanh##f(Z z) { \
        if (M(fabs)(z.re) > 20) return gw_complex_make##f(M(copysign)((T)1, z.re), 2 * M(sin)(2 * z.im) * M(exp)(-2 * M(fabs)(z.re))); \
        return gw_complex_divide##f(gw_complex_sinh##f(z), gw_complex_cosh##f(z)); \
    } \
    GW_INLINE Z gw_complex_sin##f(Z z) { return gw_complex_right##f(gw_complex_sinh##f(gw_complex_left##f(z))); } \
    GW_INLINE Z gw_complex_cos##f(Z z) { return gw_complex_cosh##f(gw_complex_left##f(z)); } \
    GW_INLINE Z gw_complex_tan##f(Z z) { return gw_complex_right##f(gw_complex_tanh##f(gw_complex_left##f(z))); } \
    /* Kahan's forms of the inverses, from the roots of 1 - z and 1 + z, keep their accuracy at the cuts. */ \
    GW_INLINE Z gw_complex_asin##f(Z z) { \
        Z a = gw_complex_sqrt##f(gw_complex_make##f(1 - z.re, -z.im)), b = gw_complex_sqrt##f(gw_complex_make##f(1 + z.re, z.im)); \
        return gw_complex_make##f(M(atan2)(z.re, a.re * b.re - a.im * b.im), M(asinh)(a.re * b.im - a.im * b.re)); \
    } \
    GW_INLINE Z gw_complex_acos##f(Z z) { \
        Z a = gw_complex_sqrt##f(gw_complex_make##f(1 - z.re, -z.im)), b = gw_complex_sqrt##f(gw_complex_make##f(1 + z.re, z.im)); \
        return gw_complex_make##f(2 * M(atan2)(a.re, b.re), M(asinh)(b.re * a.im - b.im * a.re)); \
    } \
    GW_INLINE Z gw_complex_acosh##f(Z z) { \
        Z w = gw_complex_acos##f(z); \
        return gw_complex_make##f(M(fabs)(w.im), M(copysign)(w.re, z.im)); \
    } \
    GW_INLINE Z gw_complex_asinh##f(Z z) { return gw_complex_left##f(gw_complex_asin##f(gw_complex_right##f(z))); } \
    GW_INLINE Z gw_complex_atanh##f(Z z) { \
        T x = M(fabs)(z.re), re = M(log1p)(4 * x / ((1 - x) * (1 - x) + z.im * z.im)) / 4; \
        return gw_complex_make##f(M(copysign)(re, z.re), M(atan2)(2 * z.im, (1 - x) * (1 + x) - z.im * z.im) / 2); \
    } \
    GW_INLINE Z gw_complex_atan##f(Z z) { return gw_complex_right##f(gw_complex_atanh##f(gw_complex_left##f(z))); }

GW_COMPLEX(float, gw_complex_float, f, GW_OF_FLOAT)
#ifdef GW_DOUBLES
GW_COMPLEX(double, gw_complex_double, , GW_AS_IT_IS)
GW_INLINE gw_complex_double gw_complex_convert(gw_complex_float z) { return gw_complex_make(z.re, z.im); }
GW_INLINE gw_complex_float gw_complex_convertf(gw_complex_double z) { return gw_complex_makef((float)z.re, (float)z.im); }
#endif
#endif
