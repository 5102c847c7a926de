/// The game's pictures, compiled in: one sheet of sprites and a backdrop for each stage.
/// Everything here is constant. Images are PNG files with straight (not premultiplied) alpha.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct AssetFile {
    const uint8_t *bytes;
    size_t size;
} AssetFile;

typedef enum SpriteFlag {
    SPRITE_TURNS = 1,    ///< Drawn pointing right (+x); rotate it along its heading.
    SPRITE_TINTED = 2,   ///< Drawn in greys; multiply it by the seat's colour.
    SPRITE_ADDITIVE = 4, ///< Light: add colour times alpha to what is behind it.
} SpriteFlag;

/// Frame n is the first frame's rectangle moved right by n * width. A sprite's origin is its
/// centre.
typedef struct Sprite {
    const char *name;
    int x, y, width, height; ///< The first frame, in pixels of the sheet.
    int frames;              ///< At least 1. Effects play once; everything else loops.
    int ticks_per_frame;     ///< At least 1.
    int width_units, height_units;
    int pixels_per_unit;
    unsigned flags; ///< SpriteFlag bits.
} Sprite;

const AssetFile *assets_sheet(void);
size_t assets_sprite_count(void);
/// `index` is below assets_sprite_count(). Sprites are in strcmp order of their names.
const Sprite *assets_sprite(size_t index);
/// The position of `sprite` in that order, for tables kept beside it.
size_t assets_sprite_index(const Sprite *sprite);
/// NULL if no sprite has this name.
const Sprite *assets_find_sprite(const char *name);

/// An opaque image that scrolls down and repeats, under scenery that drifts at other speeds.
typedef struct Backdrop {
    const char *name;
    const AssetFile *image; ///< As wide as the field once scaled; if it moves, its ends join.
    int speed;              ///< Of the image, in units a second.
    const struct Scenery *scenery; ///< Read it through assets_place_scenery().
} Backdrop;

/// One sprite of a backdrop, with its centre in field units. It may hang over the field's edges.
typedef struct PlacedSprite {
    const Sprite *sprite;
    float x, y;
} PlacedSprite;

enum {
    ASSETS_MAX_SCENERY = 128
};

size_t assets_backdrop_count(void);
/// `index` is below assets_backdrop_count().
const Backdrop *assets_backdrop(size_t index);
/// Never NULL: an unknown name gives `stars`.
const Backdrop *assets_find_backdrop(const char *name);
/// Writes the scenery that is in view after `seconds` (>= 0), farthest first; returns how much.
size_t assets_place_scenery(const Backdrop *backdrop, double seconds,
                            PlacedSprite placed[ASSETS_MAX_SCENERY]);
