#include "tests/bench/net.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    DELAY_LIMIT_MS = 40,
};

void net_report(NetReport *report, const char *figure, const char *setting, double value,
                double limit) {
    const bool met = limit < 0 || value <= limit;
    report->missed = report->missed || !met;
    if (report->options->json) {
        json_row(&report->json);
        json_text(&report->json, "figure", figure);
        json_text(&report->json, "setting", setting);
        json_number(&report->json, "value", value);
        json_bool(&report->json, "met", met);
    } else if (limit < 0) {
        printf("%-36s %-22s %9.6g\n", figure, setting, (double)(int64_t)(value * 100) / 100);
    } else {
        printf("%-36s %-22s %9.6g  at most %g%s\n", figure, setting,
               (double)(int64_t)(value * 100) / 100, limit, met ? "" : ": MISSED");
    }
}

void net_add_stats(ClientStats *sum, const Client *client) {
    const ClientStats *stats = client_stats(client);
    sum->hits += stats->hits;
    sum->unseen_hits += stats->unseen_hits;
    sum->corrections += stats->corrections;
    sum->hash_checks += stats->hash_checks;
    sum->hash_mismatches += stats->hash_mismatches;
    sum->seats_lost += stats->seats_lost;
    sum->reconnects += stats->reconnects;
}

static double unseen_percent(const ClientStats *stats) {
    return stats->hits > 0 ? 100.0 * stats->unseen_hits / stats->hits : 100;
}

void net_report_hits(NetReport *report, const char *setting, const ClientStats *predicted,
                     const ClientStats *unpredicted, double unseen_percent_limit) {
    net_report(report, "hits", setting, predicted->hits, NO_LIMIT);
    net_report(report, "unseen, %", setting, unseen_percent(predicted), unseen_percent_limit);
    net_report(report, "unseen with --no-predict, %", setting, unseen_percent(unpredicted),
               NO_LIMIT);
}

void delay_watch(DelayWatch *watch, Tick server_tick, Tick client_tick, Micros now) {
    if (watch->capacity == 0) {
        watch->capacity = 1 << 20;
        watch->delays_ms = malloc(watch->capacity * sizeof *watch->delays_ms);
        watch->server_tick = watch->client_tick = server_tick;
    }
    while (tick_since(server_tick, watch->server_tick) > 0) {
        watch->ran_at[++watch->server_tick % KEPT_TICK_TIMES] = now;
    }
    while (tick_since(client_tick, watch->client_tick) > 0 && watch->count < watch->capacity) {
        const Micros delay = now - watch->ran_at[++watch->client_tick % KEPT_TICK_TIMES];
        watch->delays_ms[watch->count++] = (double)(delay - BAD_LINK.delay) / 1000;
    }
}

void delay_report(DelayWatch *watch, NetReport *report, const char *setting) {
    net_report(report, "frame delay over one way, p50, ms", setting,
               bench_median(watch->delays_ms, watch->count), NO_LIMIT);
    net_report(report, "frame delay over one way, p99, ms", setting,
               bench_percentile(watch->delays_ms, watch->count, 0.99), DELAY_LIMIT_MS);
    free(watch->delays_ms);
}
