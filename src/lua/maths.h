// The C library's functions of these names give other last bits on other machines. These use only
// arithmetic that IEEE 754 fixes, and are within two units in the last place. Angles are radians.
#pragma once

double dio_portable_sin(double x);
double dio_portable_cos(double x);
double dio_portable_tan(double x);
double dio_portable_asin(double x);
double dio_portable_acos(double x);
double dio_portable_atan2(double y, double x);
double dio_portable_exp(double x);
double dio_portable_log(double x);
double dio_portable_log_base(double x, double base);
double dio_portable_pow(double x, double y);
