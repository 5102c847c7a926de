/// Real time.
#pragma once

#include "shared/core/tick.h"

/// Monotonic: setting the system's clock does not move it.
Micros os_now(void);

/// Sleeps until os_now reaches `deadline`, within about a millisecond. A signal may end it early.
void os_sleep_until(Micros deadline);

/// The processor time that the calling thread has used. Windows counts it in steps of 15.6 ms.
Micros os_thread_time(void);

enum {
    TIMESTAMP_SIZE = sizeof("2030-01-31T23:59:59.999Z"),
    DATE_LENGTH = sizeof("2030-01-31") - 1,
};

/// The date and time in UTC, as RFC 3339 writes them.
void os_timestamp(char out[TIMESTAMP_SIZE]);
