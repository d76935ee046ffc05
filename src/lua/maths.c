// Each function reduces its argument in twice a double's precision, and then sums a Taylor series.
#include "lua/maths.h"

#include "base/array.h"

#include <math.h>

// A number as the sum of two doubles, of which the second is the first's rounding error.
typedef struct Twofold {
    double high, low;
} Twofold;

static const Twofold half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const double half_pi_rest = -0x1.f1976b7ed8fbcp-110;
static const Twofold ln_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static Twofold single(double x) {
    return (Twofold){x, 0};
}

static Twofold exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (Twofold){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Dekker's product, from halves of 26 bits.
static Twofold exact_product(double a, double b) {
    double a_split = a * 134217729, a_high = a_split - (a_split - a), a_low = a - a_high;
    double b_split = b * 134217729, b_high = b_split - (b_split - b), b_low = b - b_high;
    double product = a * b;
    return (Twofold){product,
                     a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
}

static Twofold add(Twofold a, Twofold b) {
    Twofold sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + a.low + b.low);
}

static Twofold negate(Twofold a) {
    return (Twofold){-a.high, -a.low};
}

static Twofold multiply(Twofold a, Twofold b) {
    Twofold product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static Twofold divide(Twofold a, Twofold b) {
    double first = a.high / b.high;
    Twofold back = exact_product(first, b.high);
    return exact_sum(first, (a.high - back.high - back.low + a.low - first * b.low) / b.high);
}

static double series(const double *terms, int count, double x) {
    double sum = 0;
    while (count-- > 0)
        sum = sum * x + terms[count];
    return sum;
}

// ---- Trigonometry

// Takes whole quarter turns from `x`, and returns how many.
static int reduce(double x, Twofold *rest) {
    if (fabs(x) > 1e15) // where doubles are an eighth apart, and the angle means little
        x = fmod(x, 4 * half_pi.high);
    double turns = rint(x / half_pi.high);
    *rest = single(x);
    if (turns != 0) {
        *rest = add(*rest, exact_product(-turns, half_pi.high));
        *rest = add(*rest, exact_product(-turns, half_pi.low));
        rest->low -= turns * half_pi_rest;
    }
    return (int)((long long)turns & 3);
}

static Twofold sine(Twofold x, int quarter_turns) {
    static const double odd[] = {-1 / 6.,           1 / 120.,          -1 / 5040.,
                                 1 / 362880.,       -1 / 39916800.,    1 / 6227020800.,
                                 -1 / 1307674368e3, 1 / 355687428096e3};
    static const double even[] = {1 / 24.,           -1 / 720.,           1 / 40320.,
                                  -1 / 3628800.,     1 / 479001600.,      -1 / 87178291200.,
                                  1 / 20922789888e3, -1 / 6402373705728e3};
    double z = x.high * x.high;
    Twofold value;
    if (quarter_turns & 1) {
        value = exact_sum(1, -z / 2);
        value = exact_sum(value.high,
                          value.low + z * z * series(even, COUNT_OF(even), z) - x.high * x.low);
    } else {
        value = exact_sum(x.high, x.low * (1 - z / 2) + x.high * z * series(odd, COUNT_OF(odd), z));
    }
    return quarter_turns & 2 ? negate(value) : value;
}

double dio_portable_sin(double x) {
    if (x == 0 || !isfinite(x))
        return x == 0 ? x : NAN;
    Twofold rest;
    int turns = reduce(x, &rest);
    return sine(rest, turns).high;
}

double dio_portable_cos(double x) {
    if (!isfinite(x))
        return NAN;
    Twofold rest;
    int turns = reduce(x, &rest);
    return sine(rest, turns + 1).high;
}

double dio_portable_tan(double x) {
    if (x == 0 || !isfinite(x))
        return x == 0 ? x : NAN;
    Twofold rest;
    int turns = reduce(x, &rest);
    return divide(sine(rest, turns), sine(rest, turns + 1)).high;
}

// Of y / x, where 0 <= y <= x, from that of the nearest quarter.
static Twofold arctangent(double y, double x) {
    static const Twofold of_quarters[] = {{0, 0},
                                          {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                          {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                          {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                          {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};
    static const double terms[] = {-1 / 3., 1 / 5.,   -1 / 7., 1 / 9.,  -1 / 11.,
                                   1 / 13., -1 / 15., 1 / 17., -1 / 19.};
    if (isinf(x) || x == 0)
        return of_quarters[isinf(y) ? 4 : 0];
    if (y / x < 1e-9)
        return single(y / x);
    double scale = x > 1e100 ? 0x1p-600 : x < 1e-100 ? 0x1p600 : 1; // so that products are exact
    x *= scale;
    y *= scale;
    int quarters = (int)(y / x * 4 + 0.5);
    double near = quarters / 4.0;
    Twofold u =
        divide(add(single(y), exact_product(-near, x)), add(single(x), exact_product(near, y)));
    double z = u.high * u.high;
    u.low += u.high * z * series(terms, COUNT_OF(terms), z);
    return add(of_quarters[quarters], u);
}

double dio_portable_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    Twofold angle = fabs(y) <= fabs(x) ? arctangent(fabs(y), fabs(x))
                                       : add(half_pi, negate(arctangent(fabs(x), fabs(y))));
    if (signbit(x))
        angle = add((Twofold){2 * half_pi.high, 2 * half_pi.low}, negate(angle));
    return copysign(angle.high, y);
}

static double other_side(double x) {
    return sqrt(add(single(1), exact_product(-x, x)).high);
}

double dio_portable_asin(double x) {
    return dio_portable_atan2(x, other_side(x));
}

double dio_portable_acos(double x) {
    return dio_portable_atan2(other_side(x), x);
}

// ---- Powers. The extra precision makes a result exact wherever a double can hold it.

// For a finite x above 0.
static Twofold logarithm(double x) {
    static const Twofold third = {0x1.5555555555555p-2, 0x1.5555555555555p-56};
    static const Twofold fifth = {0x1.999999999999ap-3, -0x1.999999999999ap-57};
    static const double terms[] = {1 / 7.,  1 / 9.,  1 / 11., 1 / 13., 1 / 15., 1 / 17.,
                                   1 / 19., 1 / 21., 1 / 23., 1 / 25., 1 / 27.};
    int exponent;
    double m = frexp(x, &exponent);
    if (m < 0.70710678) {
        m *= 2;
        exponent--;
    }
    Twofold s = divide(single(m - 1), exact_sum(m, 1)), z = multiply(s, s);
    Twofold sum = add(fifth, single(z.high * series(terms, COUNT_OF(terms), z.high)));
    sum = add(single(1), multiply(z, add(third, multiply(z, sum))));
    return add(multiply(ln_2, single(exponent)), multiply((Twofold){2 * s.high, 2 * s.low}, sum));
}

static double exponential(Twofold x) {
    static const double terms[] = {1 / 6.,         1 / 24.,         1 / 120.,
                                   1 / 720.,       1 / 5040.,       1 / 40320.,
                                   1 / 362880.,    1 / 3628800.,    1 / 39916800.,
                                   1 / 479001600., 1 / 6227020800., 1 / 87178291200.};
    if (fabs(x.high) > 750)
        return x.high > 0 ? INFINITY : 0;
    double doublings = rint(x.high / ln_2.high);
    Twofold r = add(x, multiply(ln_2, single(-doublings))), z = multiply(r, r);
    Twofold sum = {z.high / 2,
                   z.low / 2 + z.high * r.high * series(terms, COUNT_OF(terms), r.high)};
    // In two steps, of which the first is exact, as C libraries round tiny results differently.
    int half = (int)doublings / 2;
    return ldexp(add(single(1), add(r, sum)).high, half) * ldexp(1, (int)doublings - half);
}

double dio_portable_exp(double x) {
    return isnan(x) ? NAN : exponential(single(x));
}

static bool has_logarithm(double x) {
    return x > 0 && x < INFINITY;
}

double dio_portable_log(double x) {
    return has_logarithm(x) ? logarithm(x).high : x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;
}

double dio_portable_log_base(double x, double base) {
    if (has_logarithm(x) && has_logarithm(base) && base != 1)
        return divide(logarithm(x), logarithm(base)).high;
    return dio_portable_log(x) / dio_portable_log(base);
}

// For x >= 0.
static double power(double x, double y) {
    if (x == 1)
        return 1;
    if (!has_logarithm(x) || fabs(y) > 1e20)
        return (x > 1) == (y > 0) ? INFINITY : 0;
    return y == 0.5 ? sqrt(x) : y == 1 ? x : exponential(multiply(logarithm(x), single(y)));
}

double dio_portable_pow(double x, double y) {
    if (y == 2)
        return x * x;
    if (y == 0 || x == 1)
        return 1;
    if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && y != floor(y)))
        return NAN;
    bool odd = fabs(y) < 0x1p53 && fabs(fmod(y, 2)) == 1;
    return copysign(power(fabs(x), y), odd ? x : 1);
}
