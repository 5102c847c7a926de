#include "client/view/view.h"
#include "tests/bench/bench.h"
#include "tests/bench/draw/draw.h"
#include "tests/support/rig.h"

enum {
    PLAYERS = 4,
    SETTLE_SECONDS = 12, ///< For the field to fill with bullets.
    BOSS_SAMPLES_A_SECOND = 10,
    LONGEST_WAIT_SECONDS = 600,
};

typedef struct Samples {
    double whole[MAX_SAMPLES];
    double picture[MAX_SAMPLES];
    double draw[MAX_SAMPLES];
    double present[MAX_SAMPLES];
} Samples;

static bool is_under_way(const Rig *rig, bool boss) {
    const Picture *picture = rig_picture(rig, &rig->players[0]);
    return picture && (!boss || picture->board->boss.phase_count > 0);
}

static Rig *start_fight(const char *stage, bool boss) {
    Rig *rig = rig_create((HostConfig){.stage = stage, .seed = 1, .difficulty = DIFFICULTY_NORMAL});
    for (int i = 0; i < PLAYERS; i++) {
        rig_join(rig,
                 (RigJoin){.config.name = "Pilot", .pilot = boss ? PILOT_DODGE : PILOT_WANDER});
    }
    for (int second = 0; second < LONGEST_WAIT_SECONDS && !is_under_way(rig, boss); second++) {
        rig_run(rig, SECONDS(1));
    }
    rig_run(rig, SECONDS(SETTLE_SECONDS));
    return rig;
}

static HWND open_borderless_window(const Surface *surface) {
    HWND window = CreateWindowW(L"STATIC", L"", 0, 0, 0, 0, 0, NULL, NULL, NULL, NULL);
    SetWindowLongPtrW(window, GWL_STYLE, 0);
    SetWindowPos(window, HWND_TOP, 0, 0, surface->width, surface->height,
                 SWP_FRAMECHANGED | SWP_SHOWWINDOW);
    return window;
}

static void present(const Surface *surface, HWND window) {
    HDC dc = GetDC(window);
    surface_present(surface, dc);
    ReleaseDC(window, dc);
    // Wine sends a window's pixels to the display when its thread looks for messages.
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);) {
        DispatchMessageW(&message);
    }
}

FrameTimes time_frames(Surface *surface, Canvas *canvas, const char *stage, bool boss,
                       size_t frames) {
    const ViewOptions options = {.shake = true,
                                 .keys = {"Arrows", "Z", "Shift", "X", "R", "Enter", "Esc"}};
    // Spaced out for a boss, so that the samples cover all of its phases.
    const Micros interval = SECONDS(1) / (boss ? BOSS_SAMPLES_A_SECOND : TICK_RATE);
    Rig *rig = start_fight(stage, boss);
    View *view = view_create();
    HWND window = open_borderless_window(surface);
    Samples samples;
    uint64_t figures = 0;
    size_t count = 0;
    for (; count < frames && view && window && is_under_way(rig, boss); count++) {
        rig_run(rig, interval);
        double start = bench_thread_us();
        const Picture *picture = rig_picture(rig, &rig->players[0]);
        double composed = bench_thread_us();
        canvas_begin(canvas, surface->pixels, surface->width, surface->height);
        view_draw(view, canvas, picture, &options, interval);
        double drawn = bench_thread_us();
        present(surface, window);
        double end = bench_thread_us();
        samples.whole[count] = (end - start) / 1000;
        samples.picture[count] = (composed - start) / 1000;
        samples.draw[count] = (drawn - composed) / 1000;
        samples.present[count] = (end - drawn) / 1000;
        figures += picture->figure_count;
    }
    DestroyWindow(window);
    view_destroy(view);
    rig_destroy(rig);
    if (count == 0) {
        return (FrameTimes){0};
    }
    return (FrameTimes){
        .figures = (uint32_t)(figures / count),
        .median_ms = bench_median(samples.whole, count),
        .picture_ms = bench_median(samples.picture, count),
        .draw_ms = bench_median(samples.draw, count),
        .present_ms = bench_median(samples.present, count),
        .p99_ms = bench_percentile(samples.whole, count, 0.99),
    };
}
