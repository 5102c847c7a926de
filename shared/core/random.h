/// A seeded stream of random numbers for games and tests; not for secrets.
/// Draw once per statement: C leaves the order of a call's arguments to the compiler.
#pragma once

#include <stdint.h>

/// Any value is a good seed: `Random random = {seed};`.
typedef struct Random {
    uint64_t state;
} Random;

uint32_t random_next(Random *random);

/// From 0 to `bound` - 1.
uint32_t random_below(Random *random, uint32_t bound);

/// From `low` to `high`, both included.
int32_t random_between(Random *random, int32_t low, int32_t high);
