/// Game time in ticks, and real time in microseconds.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// Wraps around, so compare ticks only with the functions below.
typedef uint32_t Tick;

/// A reading of a monotonic clock, real or virtual, or a span of it.
typedef int64_t Micros;

enum {
    TICK_RATE = 60,
};

#define MILLISECONDS(count) ((Micros)(count)*1000)
#define SECONDS(count) ((Micros)(count)*1000000)

/// How many ticks `a` is after `b`; negative if it is before.
static inline int32_t tick_since(Tick a, Tick b) {
    return (int32_t)(a - b);
}

static inline bool tick_reached(Tick now, Tick due) {
    return tick_since(now, due) >= 0;
}
