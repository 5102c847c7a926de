#define _POSIX_C_SOURCE 200809L
#include "shared/os/clock.h"

#include <stdio.h>
#include <time.h>

static Micros read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return SECONDS(time.tv_sec) + time.tv_nsec / 1000;
}

Micros os_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

void os_sleep_until(Micros deadline) {
    const struct timespec time = {.tv_sec = deadline / SECONDS(1),
                                  .tv_nsec = deadline % SECONDS(1) * 1000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
}

Micros os_thread_time(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void os_timestamp(char out[TIMESTAMP_SIZE]) {
    const Micros now = read_clock(CLOCK_REALTIME);
    const time_t seconds = now / SECONDS(1);
    struct tm parts;
    const size_t used =
        strftime(out, TIMESTAMP_SIZE, "%Y-%m-%dT%H:%M:%S", gmtime_r(&seconds, &parts));
    snprintf(out + used, TIMESTAMP_SIZE - used, ".%03uZ", (unsigned)((uint64_t)now / 1000 % 1000));
}
