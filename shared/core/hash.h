/// A hash that detects accidents, such as a replica out of step. It does not resist forgery.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Start with HASH_START, add values, then finish.
typedef uint64_t Hash;

#define HASH_START UINT64_C(0xCBF29CE484222325)

static inline Hash hash_add(Hash hash, uint32_t value) {
    return (hash ^ value) * UINT64_C(0x100000001B3);
}

static inline Hash hash_add_signed(Hash hash, int32_t value) {
    return hash_add(hash, (uint32_t)value);
}

Hash hash_add_bytes(Hash hash, const void *bytes, size_t size);

/// Spreads every bit of the state over the result.
uint32_t hash_finish(Hash hash);
