/// The floor for any ENet server: one that takes a packet from each peer and sends it one, 60 times
/// a second, and does nothing else.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct BareConfig {
    uint32_t peers;
    size_t size_in; ///< Of each packet's payload.
    size_t size_out;
    uint32_t ticks;
} BareConfig;

/// Runs it on a thread, with its peers on this one. Returns the server thread's processor time for
/// a tick, in microseconds; or 0, having said why.
double bare_measure(const BareConfig *config);
