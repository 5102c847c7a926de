#include "server/sim/sort.h"

#include <string.h>

enum {
    FEW_KEYS = 64, ///< Up to here, insertion beats setting up the radix sort's tables.
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
};

static void insertion_sort(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        uint32_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
}

/// Keys with the same digit keep their order.
static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift) {
    uint32_t starts[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[(from[i] >> shift) % DIGITS]++;
    }
    uint32_t total = 0;
    for (uint32_t digit = 0; digit < DIGITS; digit++) {
        const uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
    }
}

static void radix_sort(uint64_t *keys, uint64_t *scratch, uint32_t count) {
    // Bits that are the same in all keys need no pass, and in a pair most are.
    uint64_t differing = 0;
    for (uint32_t i = 0; i < count; i++) {
        differing |= keys[i] ^ keys[0];
    }
    uint64_t *from = keys;
    uint64_t *to = scratch;
    for (uint32_t shift = 0; shift < 64;) {
        if ((differing >> shift & 1) == 0) {
            shift++;
            continue;
        }
        sort_by_digit(from, to, count, shift);
        shift += DIGIT_BITS;
        uint64_t *const sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof(uint64_t));
    }
}

void sort_keys(uint64_t *keys, uint64_t *scratch, uint32_t count) {
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count);
    } else {
        radix_sort(keys, scratch, count);
    }
}
