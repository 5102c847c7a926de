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
    {"mote_far", 30, SCATTERED, 16, 620, 0},
    {"mote_near", 12, SCATTERED, 42, 640, 0},
    {0},
};

static const Backdrop backdrops[] = {
    {"stars", &assets_image_stars, 5, stars},      {"harbour", &assets_image_harbour, 9, stars},
    {"belt", &assets_image_belt, 8, stars},        {"nebula", &assets_image_nebula, 10, stars},
    {"foundry", &assets_image_foundry, 22, stars}, {"core", &assets_image_core, 30, stars},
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
