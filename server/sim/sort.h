/// A sort that never allocates, which qsort may.
#pragma once

#include <stdint.h>

/// Lowest first. `scratch` has room for `count` keys.
void sort_keys(uint64_t *keys, uint64_t *scratch, uint32_t count);
