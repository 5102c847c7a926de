#define _POSIX_C_SOURCE 200809L
#include "shared/os/thread.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

struct Thread {
    pthread_t id;
};

struct Mutex {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

/// Belongs to the new thread, which may outlive its Thread.
typedef struct Task {
    void (*run)(void *context);
    void *context;
} Task;

static void *run_task(void *argument) {
    const Task task = *(Task *)argument;
    free(argument);
    task.run(task.context);
    return NULL;
}

/// A thread inherits its creator's mask. With all blocked, signals interrupt the main thread.
static bool start_without_signals(Thread *thread, Task *task) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(&thread->id, NULL, run_task, task) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Thread *thread = malloc(sizeof *thread);
    Task *task = malloc(sizeof *task);
    if (thread != NULL && task != NULL) {
        *task = (Task){run, context};
        if (start_without_signals(thread, task)) {
            return thread;
        }
    }
    free(task);
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}

void thread_abandon(Thread *thread) {
    pthread_detach(thread->id);
    free(thread);
}

Mutex *mutex_create(void) {
    Mutex *mutex = malloc(sizeof *mutex);
    if (mutex == NULL) {
        return NULL;
    }
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&mutex->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&mutex->lock, NULL);
    return mutex;
}

void mutex_destroy(Mutex *mutex) {
    if (mutex != NULL) {
        pthread_cond_destroy(&mutex->changed);
        pthread_mutex_destroy(&mutex->lock);
        free(mutex);
    }
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(&mutex->lock);
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(&mutex->lock);
}

void mutex_wait(Mutex *mutex, Micros deadline) {
    const struct timespec time = {.tv_sec = deadline / SECONDS(1),
                                  .tv_nsec = deadline % SECONDS(1) * 1000};
    pthread_cond_timedwait(&mutex->changed, &mutex->lock, &time);
}

void mutex_notify(Mutex *mutex) {
    pthread_cond_broadcast(&mutex->changed);
}
