#include "shared/os/thread.h"

#include "shared/os/clock.h"

#include <process.h>
#include <stdlib.h>
#include <windows.h>

struct Mutex {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
};

/// Belongs to the new thread. A Thread is only its handle.
typedef struct Task {
    void (*run)(void *context);
    void *context;
} Task;

static unsigned __stdcall run_task(void *argument) {
    const Task task = *(Task *)argument;
    free(argument);
    task.run(task.context);
    return 0;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Task *task = malloc(sizeof *task);
    if (task == NULL) {
        return NULL;
    }
    *task = (Task){run, context};
    const uintptr_t handle = _beginthreadex(NULL, 0, run_task, task, 0, NULL);
    if (handle == 0) {
        free(task);
    }
    return (Thread *)handle; // NOLINT(clang-analyzer-unix.Malloc): the thread frees its task
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void thread_abandon(Thread *thread) {
    CloseHandle(thread);
}

Mutex *mutex_create(void) {
    Mutex *mutex = malloc(sizeof *mutex);
    if (mutex != NULL) {
        InitializeSRWLock(&mutex->lock);
        InitializeConditionVariable(&mutex->changed);
    }
    return mutex;
}

void mutex_destroy(Mutex *mutex) {
    free(mutex);
}

void mutex_lock(Mutex *mutex) {
    AcquireSRWLockExclusive(&mutex->lock);
}

void mutex_unlock(Mutex *mutex) {
    ReleaseSRWLockExclusive(&mutex->lock);
}

void mutex_wait(Mutex *mutex, Micros deadline) {
    const Micros span = deadline - os_now();
    if (span > 0) {
        const Micros wait_ms = min(span / 1000 + 1, (Micros)INFINITE);
        SleepConditionVariableSRW(&mutex->changed, &mutex->lock, (DWORD)wait_ms, 0);
    }
}

void mutex_notify(Mutex *mutex) {
    WakeAllConditionVariable(&mutex->changed);
}
