#include "shared/os/stop.h"

#include <stdatomic.h>
#include <windows.h>

// A console handler has no context, so this has to be a global.
static atomic_bool stop_requested;

static BOOL WINAPI on_console_event(DWORD event) {
    stop_requested = true;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        // Windows ends the process when this returns, or after five seconds. Until then main
        // can finish, and its exit ends this thread too.
        Sleep(INFINITE);
    }
    return TRUE;
}

void os_catch_stop(void) {
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool os_stop_requested(void) {
    return stop_requested;
}
