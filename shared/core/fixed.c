#include "shared/core/fixed.h"

uint32_t integer_sqrt(uint64_t value) {
    uint32_t root = 0;
    for (uint32_t bit = UINT32_C(1) << 31; bit != 0; bit >>= 1) {
        const uint32_t trial = root | bit;
        if ((uint64_t)trial * trial <= value) {
            root = trial;
        }
    }
    return root;
}

Fixed vec2_length(Vec2 a) {
    const uint64_t squared = (uint64_t)((int64_t)a.x * a.x) + (uint64_t)((int64_t)a.y * a.y);
    return fixed_clamp(integer_sqrt(squared), 0, INT32_MAX);
}
