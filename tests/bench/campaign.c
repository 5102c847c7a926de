/// salvo-bench campaign: teams of bots play whole games through a real host and real clients, in
/// virtual time. It shows how hard each stage is, and that every game ends in step.
#define _POSIX_C_SOURCE 200809L
#include "shared/os/thread.h"
#include "tests/bench/bench.h"
#include "tests/support/rig.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LOOK_INTERVAL MILLISECONDS(250)
/// Bosses' phases are timed, so no scene lasts nearly this long.
#define STUCK_AFTER SECONDS(600)
#define GOOD_LINK ((Link){.delay = MILLISECONDS(20)})

enum {
    DEFAULT_SEEDS = 20,
    MAX_STAGES = 8,
    MAX_THREADS = 16,
};

static const char *const STYLES[] = {[PILOT_WANDER] = "wander", [PILOT_DODGE] = "dodge"};
static const char *const DIFFICULTY_NAMES[] = {"easy", "normal", "hard"};

typedef struct StageResult {
    double seconds; ///< Zero if it was not reached.
    double hits;    ///< For each bot.
    bool lost;
} StageResult;

typedef struct Result {
    bool won;
    const char *fault; ///< NULL if the game was sound.
    double seconds;
    StageResult stages[MAX_STAGES];
} Result;

/// Games of one kind, one for each seed.
typedef struct Series {
    HostConfig host;
    Pilot pilot;
    uint32_t bots;
    uint32_t seeds;
    atomic_uint next_seed;
    Result *results;
} Series;

// Playing.

static uint32_t hits_so_far(const Rig *rig) {
    uint32_t hits = 0;
    for (size_t i = 0; i < rig->player_count; i++) {
        hits += client_stats(rig->players[i].client)->hits;
    }
    return hits;
}

static const char *find_fault(const Rig *rig) {
    for (size_t i = 0; i < rig->player_count; i++) {
        const ClientStats *stats = client_stats(rig->players[i].client);
        if (stats->hash_mismatches > 0 || stats->baselines > 1) {
            return "a bot lost step with the server";
        }
        if (stats->hash_checks == 0 || stats->reconnects > 0 || stats->seats_lost > 0) {
            return "a bot did not keep its seat";
        }
    }
    return host_stats(rig->host).refused_creates > 0 ? "a pool was full" : NULL;
}

/// Runs until the scene's phase changes, or the game is stuck.
static void play_phase(Rig *rig, Result *result) {
    const Board *board = rig_board(rig);
    Scene scene = board->scene;
    Micros began = rig->now;
    uint32_t hits = hits_so_far(rig);
    while (board && board->scene.phase == scene.phase && !result->fault) {
        rig_run(rig, LOOK_INTERVAL);
        board = rig_board(rig);
        result->fault = !board || rig->now - began > STUCK_AFTER ? "it is stuck" : NULL;
    }
    double seconds = (double)(rig->now - began) / (double)SECONDS(1);
    result->seconds += scene.phase >= PHASE_PLAYING ? seconds : 0;
    if (scene.phase == PHASE_PLAYING && scene.stage <= MAX_STAGES) {
        result->stages[scene.stage > 0 ? scene.stage - 1 : 0] =
            (StageResult){seconds, (double)(hits_so_far(rig) - hits) / (double)rig->player_count,
                          board && board->scene.phase == PHASE_GAME_OVER};
    }
}

static Result play_game(const Series *series, uint32_t seed) {
    HostConfig host = series->host;
    host.seed = seed;
    Rig *rig = rig_create(host);
    for (uint32_t i = 0; i < series->bots; i++) {
        rig_join(rig, (RigJoin){.link = GOOD_LINK, .pilot = series->pilot});
    }
    rig_run(rig, LOOK_INTERVAL);

    Result result = {.fault = rig_board(rig) ? NULL : "no bot got in"};
    Phase last = host.stage ? PHASE_RESULTS : PHASE_GAME_OVER;
    while (!result.fault && rig_board(rig)->scene.phase < last) {
        play_phase(rig, &result);
    }
    if (!result.fault) {
        result.won = rig_board(rig)->scene.phase != PHASE_GAME_OVER;
        result.fault = find_fault(rig);
    }
    rig_destroy(rig);
    return result;
}

static void play_games(void *context) {
    Series *series = context;
    for (uint32_t index = series->next_seed++; index < series->seeds; index = series->next_seed++) {
        series->results[index] = play_game(series, index + 1);
    }
}

static void play_on_all_cores(Series *series) {
    Thread *helpers[MAX_THREADS] = {0};
    for (long i = 1; i < MAX_THREADS && i < sysconf(_SC_NPROCESSORS_ONLN); i++) {
        helpers[i] = thread_start(play_games, series);
    }
    play_games(series);
    for (size_t i = 0; i < MAX_THREADS; i++) {
        if (helpers[i]) {
            thread_join(helpers[i]);
        }
    }
}

// Reporting. Every figure is a mean; those of a stage count the games that reached it.

typedef struct StageSummary {
    uint32_t reached;
    uint32_t lost;
    double minutes;
    double hits;
} StageSummary;

typedef struct Summary {
    uint32_t wins;
    uint32_t faults;
    double minutes;
    double minutes_to_win;
    StageSummary stages[MAX_STAGES];
} Summary;

static void add_to_mean(double *mean, double sample, uint32_t count) {
    *mean += (sample - *mean) / count;
}

static Summary summarise(const Series *series) {
    Summary summary = {0};
    for (uint32_t game = 0; game < series->seeds; game++) {
        const Result *result = &series->results[game];
        add_to_mean(&summary.minutes, result->seconds / 60, game + 1);
        if (result->won) {
            add_to_mean(&summary.minutes_to_win, result->seconds / 60, ++summary.wins);
        }
        if (result->fault) {
            summary.faults++;
            fprintf(stderr, "salvo-bench: seed %u with %u %s bots: %s\n", game + 1, series->bots,
                    STYLES[series->pilot], result->fault);
        }
        for (size_t i = 0; i < MAX_STAGES; i++) {
            StageSummary *stage = &summary.stages[i];
            if (result->stages[i].seconds > 0) {
                add_to_mean(&stage->minutes, result->stages[i].seconds / 60, ++stage->reached);
                add_to_mean(&stage->hits, result->stages[i].hits, stage->reached);
                stage->lost += result->stages[i].lost;
            }
        }
    }
    return summary;
}

static void print_text(const Series *series, const Summary *summary) {
    printf("%u %s on %s: won %u of %u", series->bots, STYLES[series->pilot],
           DIFFICULTY_NAMES[series->host.difficulty], summary->wins, series->seeds);
    if (summary->wins > 0) {
        printf(", in %.1f minutes\n", summary->minutes_to_win);
    } else {
        printf(", lasting %.1f minutes\n", summary->minutes);
    }
    for (size_t i = 0; i < MAX_STAGES; i++) {
        const StageSummary *stage = &summary->stages[i];
        if (stage->reached > 0) {
            printf("  stage %zu: %3u reached, %3u lost, %4.1f minutes, %5.1f hits a bot\n", i + 1,
                   stage->reached, stage->lost, stage->minutes, stage->hits);
        }
    }
}

static void json_of_stage(JsonList *json, size_t index, const char *figure, double value) {
    char key[32];
    snprintf(key, sizeof key, "stage%zu_%s", index + 1, figure);
    json_number(json, key, value);
}

static void print_json(JsonList *json, const Series *series, const Summary *summary) {
    json_row(json);
    json_text(json, "style", STYLES[series->pilot]);
    json_text(json, "difficulty", DIFFICULTY_NAMES[series->host.difficulty]);
    json_number(json, "bots", series->bots);
    json_number(json, "games", series->seeds);
    json_number(json, "wins", summary->wins);
    json_number(json, "faults", summary->faults);
    json_number(json, "minutes", summary->minutes);
    json_number(json, "minutes_to_win", summary->minutes_to_win);
    for (size_t i = 0; i < MAX_STAGES; i++) {
        if (summary->stages[i].reached > 0) {
            json_of_stage(json, i, "lost", summary->stages[i].lost);
            json_of_stage(json, i, "minutes", summary->stages[i].minutes);
            json_of_stage(json, i, "hits", summary->stages[i].hits);
        }
    }
}

/// Returns whether every game was sound. `json` is NULL for text.
static bool run_series(Series *series, JsonList *json) {
    series->results = calloc(series->seeds, sizeof(Result));
    if (!series->results) {
        return false;
    }
    play_on_all_cores(series);
    Summary summary = summarise(series);
    if (json) {
        print_json(json, series, &summary);
    } else {
        print_text(series, &summary);
    }
    free(series->results);
    return summary.faults == 0;
}

static ExitCode run_all(const BenchOptions *options, HostConfig host) {
    const uint32_t teams[] = {options->size ? options->size : 1, 4, 8};
    uint32_t seeds = options->seeds ? options->seeds : (options->quick ? 1 : DEFAULT_SEEDS);
    JsonList json = {0};
    bool sound = true;
    for (Pilot pilot = PILOT_DODGE; pilot >= PILOT_WANDER; pilot--) {
        bool wanted = !options->only || strcmp(options->only, STYLES[pilot]) == 0;
        for (size_t team = 0; wanted && team < (options->size ? 1 : COUNT_OF(teams)); team++) {
            Series series = {host, pilot, teams[team], .seeds = seeds};
            sound &= run_series(&series, options->json ? &json : NULL);
        }
    }
    if (options->json) {
        json_end(&json);
    }
    return sound ? EXIT_FINE : EXIT_FAILED;
}

/// NULL, or what is wrong with the options.
static const char *configure(const BenchOptions *options, HostConfig *host) {
    const char *difficulty = options->difficulty ? options->difficulty : "normal";
    while (host->difficulty < DIFFICULTIES &&
           strcmp(difficulty, DIFFICULTY_NAMES[host->difficulty]) != 0) {
        host->difficulty++;
    }
    if (host->difficulty == DIFFICULTIES) {
        return "--difficulty is easy, normal or hard";
    }
    if (options->only && strcmp(options->only, STYLES[PILOT_DODGE]) != 0 &&
        strcmp(options->only, STYLES[PILOT_WANDER]) != 0) {
        return "--only is dodge or wander";
    }
    if (options->size > MAX_SEATS) {
        return "--size is at most 16, a room's seats";
    }
    return host->stage && !content_has_stage(host->content, host->stage) ? "there is no such stage"
                                                                         : NULL;
}

ExitCode bench_campaign(const BenchOptions *options) {
    char error[CONTENT_ERROR_SIZE];
    Content *content = content_load(NULL, 0, error);
    HostConfig host = {content, .stage = options->stage, .room_seats = MAX_SEATS};
    const char *fault = content ? configure(options, &host) : error;
    if (fault) {
        fprintf(stderr, "salvo-bench: %s\n", fault);
    }
    ExitCode code = fault ? EXIT_USAGE : run_all(options, host);
    content_destroy(content);
    return code;
}
