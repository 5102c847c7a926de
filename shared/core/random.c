#include "shared/core/random.h"

#include "shared/core/hash.h"

uint32_t random_next(Random *random) {
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    return hash_finish(random->state);
}

uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)(((uint64_t)random_next(random) * bound) >> 32);
}

int32_t random_between(Random *random, int32_t low, int32_t high) {
    const uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)((random_next(random) * span) >> 32));
}
