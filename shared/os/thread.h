/// Threads, and the lock that they share data under.
#pragma once

#include "shared/core/tick.h"

typedef struct Thread Thread;

/// NULL if the system refuses. The new thread receives no signals.
Thread *thread_start(void (*run)(void *context), void *context);

/// Waits for the thread to end, and frees it.
void thread_join(Thread *thread);

/// Frees the thread without waiting. It runs on, so its context must stay valid.
void thread_abandon(Thread *thread);

/// A lock, with a condition to wait on while holding it. It is not recursive.
typedef struct Mutex Mutex;

/// NULL if there is no memory.
Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex);

void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

/// Lets go of the lock until mutex_notify or until os_now reaches `deadline`. It may also return
/// for no reason, so call it in a loop.
void mutex_wait(Mutex *mutex, Micros deadline);

/// Wakes every thread in mutex_wait.
void mutex_notify(Mutex *mutex);
