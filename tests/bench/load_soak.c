/// salvo-bench soak: a real server's memory while parties of bots come and go. Some say goodbye,
/// and some are killed, so that their seats are held and then given up.
#define _POSIX_C_SOURCE 200809L
#include "shared/core/random.h"
#include "shared/os/clock.h"
#include "tests/bench/bench.h"
#include "tests/bench/load_server.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_SECONDS = 20 * 60,
    DEFAULT_PLAYERS = 128,
    QUICK_SECONDS = 6,
    QUICK_PLAYERS = 16,
    MOST_PLAYERS = 512,

    LARGEST_PARTY = 7,
    MEAN_PARTY = 4,
    LONGEST_STAY_SECONDS = 60,
    KILLED_ONE_IN = 5,
    /// Leaves room for held seats, and for parties that happen to be large.
    SEATS_FOR_EACH_PLAYER = 4,

    /// The run is reported in this many parts.
    PERIODS = 10,
    /// The second half's peak may be this far above the first half's, as the crowd varies.
    FLAT_PERCENT = 15,
    /// A shorter run is still filling up in its first half.
    LEAST_SECONDS_TO_JUDGE = 300,
};

typedef struct Party {
    Process process;
    Micros leaves;
} Party;

typedef struct Soak {
    LoadServer server;
    Random random;
    uint32_t seconds;
    uint32_t party_count;
    uint32_t failed_parties;
    Party parties[MOST_PLAYERS / MEAN_PARTY];
} Soak;

static void arrive(Soak *soak, Party *party) {
    // A few follow the game, so that its hashes are checked; half open rooms of their own.
    const char *style = random_below(&soak->random, 8) == 0 ? "wander" : "load";
    char room[NAME_SIZE] = "";
    if (random_below(&soak->random, 2) == 0) {
        snprintf(room, sizeof room, "r%u", random_next(&soak->random));
    }
    uint32_t count = 1 + random_below(&soak->random, LARGEST_PARTY);
    party->process = load_server_join(&soak->server, style, count, 0, room);
    uint32_t longest =
        soak->seconds / 2 < LONGEST_STAY_SECONDS ? soak->seconds / 2 + 1 : LONGEST_STAY_SECONDS;
    party->leaves = os_now() + SECONDS(2 + random_below(&soak->random, longest));
}

static void leave(Soak *soak, Party *party) {
    bool killed = random_below(&soak->random, KILLED_ONE_IN) == 0;
    process_signal(&party->process, killed ? SIGKILL : SIGTERM);
    int code = process_finish(&party->process);
    // One that had not yet begun to catch signals is ended by them.
    if (code != EXIT_FINE && code != PROCESS_KILLED + (killed ? SIGKILL : SIGTERM)) {
        fprintf(stderr, "salvo-bench: a party failed:\n%s", party->process.text);
        soak->failed_parties++;
    }
    process_free(&party->process);
}

/// Fills in the last reading, with the highest memory of any. False if the server is gone.
static bool run_period(Soak *soak, Micros until, Reading *peak) {
    double highest = 0;
    do {
        for (Party *party = soak->parties; party < soak->parties + soak->party_count; party++) {
            if (os_now() >= party->leaves) {
                leave(soak, party);
                arrive(soak, party);
            }
        }
        load_server_wait(&soak->server, MILLISECONDS(500));
        if (!load_server_read(&soak->server, peak)) {
            return false;
        }
        peak->resident_mb = highest = fmax(highest, peak->resident_mb);
    } while (os_now() < until);
    return true;
}

/// `json` is NULL for text.
static void print_period(JsonList *json, double minutes, const Reading *peak) {
    const ServerStatus *status = &peak->status;
    if (!json) {
        printf("%7.1f %7u %5u %7u %10u %7.1f\n", minutes, (unsigned)status->players,
               (unsigned)status->rooms, (unsigned)status->joins, (unsigned)status->late_ticks,
               peak->resident_mb);
        return;
    }
    json_row(json);
    json_number(json, "minutes", minutes);
    json_number(json, "players", (double)status->players);
    json_number(json, "rooms", (double)status->rooms);
    json_number(json, "joins", (double)status->joins);
    json_number(json, "late_ticks", (double)status->late_ticks);
    json_number(json, "peak_mb", peak->resident_mb);
}

static bool run_periods(Soak *soak, JsonList *json) {
    double halves[2] = {0, 0};
    Micros began = os_now();
    for (int period = 0; period < PERIODS; period++) {
        Micros elapsed = SECONDS(soak->seconds) * (period + 1) / PERIODS;
        Reading peak;
        if (!run_period(soak, began + elapsed, &peak)) {
            return false;
        }
        print_period(json, (double)elapsed / (double)SECONDS(60), &peak);
        halves[period * 2 / PERIODS] = fmax(halves[period * 2 / PERIODS], peak.resident_mb);
    }
    if (soak->seconds >= LEAST_SECONDS_TO_JUDGE &&
        halves[1] > halves[0] * (100 + FLAT_PERCENT) / 100) {
        fprintf(stderr, "salvo-bench: memory grew from %.1f to %.1f MB\n", halves[0], halves[1]);
        return false;
    }
    return true;
}

static bool run_parties(Soak *soak, JsonList *json) {
    for (uint32_t i = 0; i < soak->party_count; i++) {
        arrive(soak, &soak->parties[i]);
    }
    bool flat = run_periods(soak, json);
    for (uint32_t i = 0; i < soak->party_count; i++) {
        leave(soak, &soak->parties[i]);
    }
    return flat && soak->failed_parties == 0;
}

ExitCode bench_soak(const BenchOptions *options) {
    uint32_t players = options->quick ? QUICK_PLAYERS : DEFAULT_PLAYERS;
    players = options->size ? options->size : players;
    if (players < QUICK_PLAYERS || players > MOST_PLAYERS) {
        fprintf(stderr, "salvo-bench: --size is from %d to %d players\n", QUICK_PLAYERS,
                MOST_PLAYERS);
        return EXIT_USAGE;
    }
    uint32_t seconds = options->quick ? QUICK_SECONDS : DEFAULT_SECONDS;
    Soak soak = {.random = {1},
                 .seconds = options->seconds ? options->seconds : seconds,
                 .party_count = players / MEAN_PARTY};
    if (!options->json) {
        puts("minutes players rooms   joins late ticks peak MB");
    }
    JsonList json = {0};
    bool sound = load_server_start(&soak.server, players * SEATS_FOR_EACH_PLAYER) &&
                 run_parties(&soak, options->json ? &json : NULL);
    load_server_stop(&soak.server);
    if (options->json) {
        json_end(&json);
    }
    return sound ? EXIT_FINE : EXIT_FAILED;
}
