#include "snes/mode7.h"

#include <math.h>

/* Enough for a double over a quarter turn: the next term is below 1e-22. */
enum { LAST_POWER = 25 };

/* A Taylor series, because C libraries differ in the last bit of sin(), while adding, multiplying
 * and dividing are exactly specified. */
static double sine_within_quarter(double radians)
{
    double sum = 1;
    for (int power = LAST_POWER; power > 1; power -= 2)
        sum = 1 - sum * (radians * radians) / (power * (power - 1));
    return radians * sum;
}

double mode7_sine(unsigned step, unsigned steps)
{
    unsigned quarter = 4 * step / steps % 4, rest = 4 * step % steps;
    double sine = sine_within_quarter(M_PI_2 * (quarter % 2 ? steps - rest : rest) / steps);
    return quarter < 2 ? sine : -sine;
}

double mode7_cosine(unsigned step, unsigned steps)
{
    return mode7_sine(4 * step + steps, 4 * steps);
}

int16_t mode7_perspective_term(double factor, unsigned zoom, unsigned line)
{
    return (int16_t)lround(factor * (zoom * MODE7_ONE) / line);
}

/* On a plane, it is the inverse of the scale that changes evenly down the screen. */
int16_t mode7_ground_term(double far, double near, unsigned line, unsigned lines)
{
    /* In 16.16, so that a whole result cannot come out a hair short and be rounded down. */
    int64_t first = llround(far * MODE7_ONE * MODE7_ONE);
    int64_t last = llround(near * MODE7_ONE * MODE7_ONE);
    int64_t span = lines > 1 ? lines - 1 : 1;
    return (int16_t)(first * last * span / (last * (span - line) + first * line) / MODE7_ONE);
}
