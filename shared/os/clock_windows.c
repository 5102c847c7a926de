#include "shared/os/clock.h"

#include <stdio.h>
#include <windows.h>

enum {
    WINDOWS_UNITS_PER_MICRO = 10,
    HIGH_RESOLUTION_TIMER = 2, ///< Older headers lack CREATE_WAITABLE_TIMER_HIGH_RESOLUTION.
};

Micros os_now(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    // In two parts, since the count times a million overflows after ten days.
    return SECONDS(count.QuadPart / rate.QuadPart) +
           SECONDS(count.QuadPart % rate.QuadPart) / rate.QuadPart;
}

void os_sleep_until(Micros deadline) {
    const Micros span = deadline - os_now();
    if (span <= 0) {
        return;
    }
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    if (timer == NULL) { // Before Windows 10 1803.
        Sleep((DWORD)((span + 999) / 1000));
        return;
    }
    const LARGE_INTEGER from_now = {.QuadPart = -span * WINDOWS_UNITS_PER_MICRO};
    if (SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    }
    CloseHandle(timer);
}

static Micros to_micros(FILETIME time) {
    return ((Micros)time.dwHighDateTime << 32 | time.dwLowDateTime) / WINDOWS_UNITS_PER_MICRO;
}

Micros os_thread_time(void) {
    FILETIME created;
    FILETIME ended;
    FILETIME kernel;
    FILETIME user;
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    return to_micros(kernel) + to_micros(user);
}

void os_timestamp(char out[TIMESTAMP_SIZE]) {
    SYSTEMTIME now;
    GetSystemTime(&now);
    snprintf(out, TIMESTAMP_SIZE, "%04u-%02u-%02uT%02u:%02u:%02u.%03uZ", now.wYear % 10000U,
             now.wMonth % 100U, now.wDay % 100U, now.wHour % 100U, now.wMinute % 100U,
             now.wSecond % 100U, now.wMilliseconds % 1000U);
}
