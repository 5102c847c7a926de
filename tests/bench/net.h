/// What the parts of `salvo-bench net` share.
#pragma once

#include "tests/bench/bench.h"
#include "tests/support/rig.h"

typedef struct NetReport {
    const BenchOptions *options;
    JsonList json;
    bool missed;
} NetReport;

#define NO_LIMIT (-1.0)

/// Prints one figure, and notes if it is above `limit`.
void net_report(NetReport *report, const char *figure, const char *setting, double value,
                double limit);

/// Prints the hits of clients that played over one link, and how many were unseen.
void net_report_hits(NetReport *report, const char *setting, const ClientStats *predicted,
                     const ClientStats *unpredicted, double unseen_percent_limit);

/// Adds the counts that net_report_hits prints.
void net_add_stats(ClientStats *sum, const Client *client);

enum {
    KEPT_TICK_TIMES = 1024,
};

/// Times how long frames take from the server's tick to a client's replica.
typedef struct DelayWatch {
    Micros ran_at[KEPT_TICK_TIMES];
    Tick server_tick;
    Tick client_tick;
    double *delays_ms;
    size_t count;
    size_t capacity;
} DelayWatch;

/// Call it every millisecond or so. The first call only finds its place.
void delay_watch(DelayWatch *watch, Tick server_tick, Tick client_tick, Micros now);
/// Prints the delays beyond the bad link's own, and frees them.
void delay_report(DelayWatch *watch, NetReport *report, const char *setting);

enum {
    BUDGET_BYTES_PER_SECOND = 12000,
    JOIN_LIMIT_MS = 2000,
    JOINS = 21,
};

/// The same figures over ENet and a loopback relay, in real time. False if it could not start.
bool net_real(NetReport *report);
