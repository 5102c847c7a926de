#define _POSIX_C_SOURCE 200809L
#include "shared/os/stop.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

// A signal handler has no context, so this has to be a global.
static atomic_bool stop_requested;

static void on_signal(int number) {
    (void)number;
    stop_requested = true;
}

void os_catch_stop(void) {
    const struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    struct sigaction hang_up;
    sigaction(SIGHUP, NULL, &hang_up);
    if (hang_up.sa_handler != SIG_IGN) { // Under nohup the terminal may close.
        sigaction(SIGHUP, &action, NULL);
    }
}

bool os_stop_requested(void) {
    return stop_requested;
}
