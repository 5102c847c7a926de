/// Many bullets from one small record: rings, fans, spirals and walls.
#pragma once

#include "shared/rules/entity.h"

enum {
    MAX_VOLLEY_COUNT = 256,
    MAX_VOLLEY_LAYERS = 16,
    MAX_VOLLEY_DELAY = 63,
    MAX_VOLLEY_LIFE = 4095,
};

/// What is added to a bullet's motion for each step along a row, or from layer to layer.
typedef struct VolleyStep {
    Angle angle;
    uint8_t delay_ticks;
    Fixed speed; ///< Also added to `final_speed`.
    Vec2 shift;  ///< Added to `origin`.
} VolleyStep;

/// `layers` rows of `count` bullets. Each starts when its motion does.
typedef struct Volley {
    Motion first;
    VolleyStep each;
    VolleyStep layer;
    uint16_t count;      ///< At least 1.
    uint16_t life_ticks; ///< The longest that a bullet flies.
    uint8_t layers;      ///< At least 1.
    uint8_t kind;
} Volley;

/// The volley as the wire carries it. The other functions require this.
Volley volley_round(Volley volley);

static inline uint32_t volley_size(const Volley *volley) {
    return (uint32_t)volley->count * volley->layers;
}

/// Bullets take their serials in order of `index`; this one has none yet.
Entity volley_bullet(const Volley *volley, uint32_t index);
