// Started by `salvo-bench draw`, which has already checked the options.
#include "tests/bench/bench.h"
#include "tests/bench/draw/draw.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPRITES = 5000,
    FULL_WIDTH = 1920,
    FULL_HEIGHT = 1080,
};

typedef struct Bench {
    BenchOptions options;
    JsonList json;
    Surface surface;
    Canvas *canvas;
    int workloads_run;
} Bench;

static bool begin_workload(Bench *bench, const char *name, int width, int height) {
    if (strcmp(bench->options.only, "all") != 0 && strcmp(bench->options.only, name) != 0) {
        return false;
    }
    if (!surface_resize(&bench->surface, width, height)) {
        abort();
    }
    if (bench->options.json) {
        json_row(&bench->json);
        json_text(&bench->json, "workload", name);
    }
    bench->workloads_run++;
    return true;
}

static bool run_sprites(Bench *bench, int width, int height) {
    if (!begin_workload(bench, "sprites", width, height)) {
        return true;
    }
    uint32_t count = bench->options.size ? bench->options.size : SPRITES;
    SpriteTimes times =
        time_sprites(&bench->surface, bench->canvas, count, bench->options.quick ? 3 : 61);
    if (bench->options.json) {
        json_number(&bench->json, "n", count);
        json_number(&bench->json, "side_pixels", times.side_pixels);
        json_number(&bench->json, "salvo_ms", times.salvo_ms);
        json_number(&bench->json, "alpha_blend_ms", times.alpha_blend_ms);
        json_bool(&bench->json, "same_pixels", times.same_pixels);
    } else {
        printf("sprites  %5" PRIu32 " of %d x %d: %.2f ms; AlphaBlend %.2f ms; %.1fx; %s pixels\n",
               count, times.side_pixels, times.side_pixels, times.salvo_ms, times.alpha_blend_ms,
               times.alpha_blend_ms / times.salvo_ms, times.same_pixels ? "same" : "DIFFERENT");
    }
    return times.same_pixels;
}

static bool run_frames(Bench *bench, const char *name, const char *stage, bool boss) {
    if (!begin_workload(bench, name, FULL_WIDTH, FULL_HEIGHT)) {
        return true;
    }
    FrameTimes times = time_frames(&bench->surface, bench->canvas, stage, boss,
                                   bench->options.quick ? 30 : MAX_SAMPLES);
    if (bench->options.json) {
        json_number(&bench->json, "n", times.figures);
        json_number(&bench->json, "frame_ms", times.median_ms);
        json_number(&bench->json, "frame_p99_ms", times.p99_ms);
        json_number(&bench->json, "picture_ms", times.picture_ms);
        json_number(&bench->json, "draw_ms", times.draw_ms);
        json_number(&bench->json, "present_ms", times.present_ms);
    } else {
        printf("%-8s %5" PRIu32 " objects at 1080p: %.2f ms a frame (picture %.2f, draw %.2f, "
               "present %.2f); p99 %.2f ms\n",
               name, times.figures, times.median_ms, times.picture_ms, times.draw_ms,
               times.present_ms, times.p99_ms);
    }
    if (times.figures == 0) {
        fprintf(stderr, "salvo-bench: no frame of \"%s\" could be drawn\n", name);
    }
    return times.figures > 0;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("salvo-bench-draw: start it with \"salvo-bench draw\"\n", stderr);
        return EXIT_USAGE;
    }
    Bench bench = {.options = {.json = strcmp(argv[1], "json") == 0,
                               .quick = strcmp(argv[2], "quick") == 0,
                               .only = argv[3],
                               .size = (uint32_t)strtoul(argv[4], NULL, 10)}};
    bench.canvas = canvas_create(surface_device(&bench.surface));
    if (!surface_create(&bench.surface) || !bench.canvas) {
        abort();
    }
    bool sound = run_sprites(&bench, SCREEN_WIDTH, SCREEN_HEIGHT);
    sound &= run_sprites(&bench, FULL_WIDTH, FULL_HEIGHT);
    sound &= run_frames(&bench, "boss", "core", true);
    sound &= run_frames(&bench, "storm", "storm", false);
    if (bench.workloads_run == 0) {
        fputs("salvo-bench: the workloads of draw are sprites, boss and storm\n", stderr);
        sound = false;
    } else if (bench.options.json) {
        json_end(&bench.json);
    }
    canvas_destroy(bench.canvas);
    surface_destroy(&bench.surface);
    fflush(stdout); // Wine ends the process without the C library's own exit.
    if (bench.workloads_run == 0) {
        return EXIT_USAGE;
    }
    return sound ? EXIT_FINE : EXIT_FAILED;
}
