#include "client/assets/assets.h"

#include <assert.h>
#include <math.h>
#include <string.h>

// Made by embed.cmake.
extern const AssetFile assets_image_stars, assets_image_harbour, assets_image_belt,
    assets_image_nebula, assets_image_foundry, assets_image_core;

enum {
    VIEW_WIDTH = 800,
    VIEW_HEIGHT = 600,
    SCATTERED = -1000, ///< As an x: each copy gets a column of its own.
};

/// Copies of a sprite, evenly spaced along a loop that runs down through the field.
/// A list of them ends with a NULL sprite.
typedef struct Scenery {
    const char *sprite;
    int copies;
    int x;
    int speed; ///< Units a second.
    int loop;  ///< Units. At least the field's height plus the sprite's, or copies would pop in.
    int start; ///< How far along the loop the first copy begins.
} Scenery;

static const Scenery stars[] = {
    {"mote_far", 36, SCATTERED, 16, 620, 0},
    {"mote_near", 14, SCATTERED, 48, 640, 0},
    {0},
};

static const Scenery harbour[] = {
    {"mote_far", 20, SCATTERED, 14, 620, 0},
    {"scenery_freighter", 1, 270, 12, 800, 420},
    {"scenery_freighter", 1, 585, 17, 1100, 900},
    {"scenery_dock", 4, 6, 46, 1200, 0},
    {"scenery_dock", 4, 794, 46, 1200, 140},
    {"mote_near", 12, SCATTERED, 150, 640, 0},
    {0},
};

static const Scenery belt[] = {
    {"mote_far", 30, SCATTERED, 14, 620, 0},
    {"scenery_rock_small", 14, SCATTERED, 24, 660, 0},
    {"scenery_rock_medium", 5, SCATTERED, 42, 760, 50},
    {"scenery_rock_large", 1, 20, 70, 1000, 300},
    {"scenery_rock_large", 1, 770, 78, 1300, 1000},
    {"mote_near", 12, SCATTERED, 170, 640, 0},
    {0},
};

static const Scenery nebula[] = {
    {"mote_far", 24, SCATTERED, 20, 620, 0},
    {"scenery_lantern", 4, SCATTERED, 27, 860, 100},
    {"mote_spore", 22, SCATTERED, 44, 630, 0},
    {"mote_near", 10, SCATTERED, 110, 640, 0},
    {0},
};

static const Scenery foundry[] = {
    {"scenery_gantry", 1, 400, 58, 900, 200},
    {"scenery_tower", 4, 0, 58, 1200, 0},
    {"scenery_tower", 4, 800, 58, 1200, 0},
    {"mote_far", 40, SCATTERED, 96, 620, 0},
    {0},
};

static const Scenery core[] = {
    {"mote_near", 20, SCATTERED, 120, 640, 0},
    {"scenery_obelisk", 2, 56, 90, 1000, 0},
    {"scenery_obelisk", 2, 744, 90, 1000, 250},
    {"mote_streak", 16, SCATTERED, 420, 700, 0},
    {0},
};

// A planet or a sun is too far away to move.
static const Backdrop backdrops[] = {
    {.name = "stars", .image = &assets_image_stars, .speed = 6, .scenery = stars},
    {.name = "harbour", .image = &assets_image_harbour, .speed = 0, .scenery = harbour},
    {.name = "belt", .image = &assets_image_belt, .speed = 0, .scenery = belt},
    {.name = "nebula", .image = &assets_image_nebula, .speed = 12, .scenery = nebula},
    {.name = "foundry", .image = &assets_image_foundry, .speed = 30, .scenery = foundry},
    {.name = "core", .image = &assets_image_core, .speed = 0, .scenery = core},
};

size_t assets_backdrop_count(void) {
    return sizeof backdrops / sizeof backdrops[0];
}

const Backdrop *assets_backdrop(size_t index) {
    assert(index < assets_backdrop_count());
    return &backdrops[index];
}

const Backdrop *assets_find_backdrop(const char *name) {
    for (size_t i = 0; i < assets_backdrop_count(); i++) {
        if (strcmp(backdrops[i].name, name) == 0) {
            return &backdrops[i];
        }
    }
    return &backdrops[0];
}

/// The column changes with each lap, so the eye finds no pattern.
static float scattered_column(const Scenery *scenery, int copy, double lap) {
    double noise = sin(copy * 12.9898 + lap * 78.233 + scenery->speed) * 43758.5453;
    return (float)((noise - floor(noise)) * VIEW_WIDTH);
}

static PlacedSprite place_copy(const Scenery *scenery, const Sprite *sprite, int copy,
                               double seconds) {
    double travelled =
        scenery->start + (double)scenery->loop * copy / scenery->copies + scenery->speed * seconds;
    double lap = floor(travelled / scenery->loop);
    return (PlacedSprite){
        .sprite = sprite,
        .x = scenery->x == SCATTERED ? scattered_column(scenery, copy, lap) : (float)scenery->x,
        .y = (float)(travelled - lap * scenery->loop - sprite->height_units / 2.0),
    };
}

size_t assets_place_scenery(const Backdrop *backdrop, double seconds,
                            PlacedSprite placed[ASSETS_MAX_SCENERY]) {
    size_t count = 0;
    for (const Scenery *scenery = backdrop->scenery; scenery->sprite; scenery++) {
        const Sprite *sprite = assets_find_sprite(scenery->sprite);
        assert(sprite);
        for (int copy = 0; copy < scenery->copies; copy++) {
            PlacedSprite next = place_copy(scenery, sprite, copy, seconds);
            if (next.y < VIEW_HEIGHT + sprite->height_units / 2.0) {
                assert(count < ASSETS_MAX_SCENERY);
                placed[count++] = next;
            }
        }
    }
    return count;
}
