// The exponential function by plain arithmetic. A C library's may differ in the last bit from one
// machine to the next, and then so would every game that follows. No state.
#pragma once

// Within 1% from -4 to 4.
static inline float exponential(float x)
{
    enum { SQUARINGS = 10, LIMIT = 30 };
    x = x < -LIMIT ? -LIMIT : x;
    x = x > LIMIT ? LIMIT : x;
    float power = 1 + x / (1 << SQUARINGS);
    for (int i = 0; i < SQUARINGS; i++)
        power *= power;
    return power;
}

// From a logit to a probability.
static inline float logistic(float logit)
{
    return 1 / (1 + exponential(-logit));
}
