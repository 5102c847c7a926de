/// Finds the pairs of colliders that are near enough to be worth an exact test.
///
/// Each pair of layers whose profiles meet gets a grid of its own, so thousands of bullets that
/// ignore one another are never compared. The rarer layer is filed in the grid, each proxy under
/// the cell of its top left corner, and the other looks itself up. A cell is as wide as one proxy
/// of each layer together, so all that a proxy touches is filed in a block of two cells by two.
#include "server/sim/state.h"

#include <string.h>

enum {
    LEAST_CELLS = 16,
    CELLS_PER_PROXY = 2,
};

#define NO_PROXY UINT32_MAX

/// An endless grid, folded into a table that grows with the number of proxies and not with the
/// field. Cells that share an entry only cost a wasted comparison.
typedef struct Grid {
    uint32_t *cells; ///< The first proxy in each.
    uint32_t mask;
    uint64_t cells_per_unit; ///< Times 2^48, so that a multiplication does the division.
} Grid;

uint32_t broad_phase_cell_count(uint32_t colliders) {
    uint32_t count = LEAST_CELLS;
    while (count < colliders * CELLS_PER_PROXY) {
        count *= 2;
    }
    return count;
}

static Grid grid_open(World *world, uint32_t proxy_count, Fixed cell_size) {
    const uint32_t count = broad_phase_cell_count(proxy_count);
    memset(world->cells, 0xFF, count * sizeof(uint32_t));
    return (Grid){world->cells, count - 1, (UINT64_C(1) << 32) / (uint32_t)cell_size};
}

/// The column of an x, or the row of a y.
static uint32_t grid_line(const Grid *grid, Fixed coordinate) {
    return (uint32_t)((uint64_t)((int64_t)coordinate - INT32_MIN) * grid->cells_per_unit >> 32);
}

/// Each row starts a golden section of the table after the last. That spreads the rows evenly, and
/// keeps the four cells of a block in four different entries.
static uint32_t *grid_cell(const Grid *grid, uint32_t column, uint32_t row) {
    const uint32_t turn = row * UINT32_C(0x9E3779B9);
    const uint32_t row_start = (uint32_t)((uint64_t)turn * (grid->mask + 1) >> 32);
    return &grid->cells[(row_start + column) & grid->mask];
}

static void file_proxy(const Grid *grid, Proxy *proxies, uint32_t index) {
    const Vec2 corner = proxies[index].bounds.low;
    uint32_t *cell = grid_cell(grid, grid_line(grid, corner.x), grid_line(grid, corner.y));
    proxies[index].next = *cell;
    *cell = index;
}

static void look_up(World *world, const Grid *grid, const Proxy *seeker) {
    const uint32_t column = grid_line(grid, seeker->bounds.high.x);
    const uint32_t row = grid_line(grid, seeker->bounds.high.y);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t index = *grid_cell(grid, column - i % 2, row - i / 2);
        for (; index != NO_PROXY; index = world->proxies[index].next) {
            const Proxy *other = &world->proxies[index];
            if (bounds_overlap(seeker->bounds, other->bounds)) {
                pairs_consider(world, pair_of(seeker->collider, other->collider));
            }
        }
    }
}

static void search_between(World *world, const Layer *rare, const Layer *common) {
    const Grid grid =
        grid_open(world, rare->count + common->count, rare->placed_size + common->placed_size);
    for (uint32_t i = rare->first; i < rare->end; i++) {
        file_proxy(&grid, world->proxies, i);
    }
    for (uint32_t i = common->first; i < common->end; i++) {
        look_up(world, &grid, &world->proxies[i]);
    }
}

/// Each looks only for those filed before it, and so finds each pair once.
static void search_within(World *world, const Layer *layer) {
    const Grid grid = grid_open(world, layer->count, 2 * layer->placed_size);
    for (uint32_t i = layer->first; i < layer->end; i++) {
        look_up(world, &grid, &world->proxies[i]);
        file_proxy(&grid, world->proxies, i);
    }
}

/// Shares out the proxies among the layers that have something to meet.
static void choose_layers(World *world) {
    ProfileSet present = 0;
    for (uint32_t i = 0; i < world->layer_count; i++) {
        present |= world->layers[i].count > 0 ? profile_bit(world->layers[i].profile) : 0;
    }
    uint32_t first = 0;
    for (uint32_t i = 0; i < world->layer_count; i++) {
        Layer *layer = &world->layers[i];
        layer->needed =
            layer->count > 0 && (world->config.profiles->meets[layer->profile] & present) != 0;
        layer->first = first;
        layer->end = first;
        layer->placed_size = layer->size;
        first += layer->needed ? layer->count : 0;
    }
}

static void place_collider(World *world, const Body *body, Collider collider) {
    const Mount *mount = collider_mount(world, collider);
    Layer *layer = &world->layers[mount->layer];
    if (!layer->needed) {
        return;
    }
    Bounds bounds = bounds_moved(mount->bounds, body->position);
    if (layer->stretched) {
        bounds = bounds_union(bounds, bounds_moved(bounds, (Vec2){-body->step.x, -body->step.y}));
        const Fixed stretch = fixed_max(fixed_abs(body->step.x), fixed_abs(body->step.y));
        layer->placed_size = fixed_max(layer->placed_size, layer->size + stretch);
    }
    world->proxies[layer->end++] = (Proxy){bounds, collider, NO_PROXY};
}

static void place_colliders(World *world) {
    for (uint32_t slot = 0; slot < world->slot_end; slot++) {
        const Body *body = &world->bodies[slot];
        for (uint32_t index = 0, left = body->active; left != 0; index++, left >>= 1) {
            if ((left & 1) != 0) {
                place_collider(world, body, collider_of(slot, index));
            }
        }
    }
}

void broad_phase_search(World *world) {
    choose_layers(world);
    place_colliders(world);
    const Layer *const end = world->layers + world->layer_count;
    for (const Layer *a = world->layers; a < end; a++) {
        for (const Layer *b = a; b < end && a->needed; b++) {
            if (!b->needed || !profiles_meet(world->config.profiles, a->profile, b->profile)) {
                continue;
            }
            if (a == b) {
                search_within(world, a);
            } else if (a->count <= b->count) {
                search_between(world, a, b);
            } else {
                search_between(world, b, a);
            }
        }
    }
}
