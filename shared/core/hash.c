#include "shared/core/hash.h"

Hash hash_add_bytes(Hash hash, const void *bytes, size_t size) {
    const uint8_t *byte = bytes;
    for (size_t i = 0; i < size; i++) {
        hash = hash_add(hash, byte[i]);
    }
    return hash;
}

uint32_t hash_finish(Hash hash) {
    hash = (hash ^ (hash >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    hash = (hash ^ (hash >> 27)) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)((hash ^ (hash >> 31)) >> 32);
}
