/// Queries read the bodies and not the broad phase's grids, so they are right in every phase.
#include "server/sim/query.h"

#include "server/sim/state.h"

typedef struct Query {
    bool is_ray;
    Ray ray; ///< A point query uses only `from`.
    ProfileSet profiles;
    Bounds region; ///< Nothing outside it can be the answer.
    bool found;
    QueryHit best; ///< Until one is found, its distance is the reach.
} Query;

static Bounds square_around(Vec2 centre, Fixed reach) {
    return (Bounds){{fixed_clamp((int64_t)centre.x - reach, INT32_MIN, INT32_MAX),
                     fixed_clamp((int64_t)centre.y - reach, INT32_MIN, INT32_MAX)},
                    {fixed_clamp((int64_t)centre.x + reach, INT32_MIN, INT32_MAX),
                     fixed_clamp((int64_t)centre.y + reach, INT32_MIN, INT32_MAX)}};
}

static void try_collider(const World *world, Query *query, Collider collider) {
    Shape turned;
    const Shape *shape = colliders_shape(world, collider, &turned);
    const Vec2 at = collider_body(world, collider)->position;
    RayHit hit;
    const bool touches =
        query->is_ray ? shape_raycast(shape, at, query->ray, &hit)
                      : shape_nearest(shape, at, query->ray.from, query->best.distance, &hit);
    if (touches && (!query->found || hit.distance < query->best.distance)) {
        query->found = true;
        query->best = (QueryHit){collider_id(world, collider), hit.point, hit.distance};
    }
}

static bool run(const World *world, Query *query, QueryHit *hit) {
    for (uint32_t slot = 0; slot < world->slot_end; slot++) {
        const Body *body = &world->bodies[slot];
        for (uint32_t index = 0; body->active >> index != 0; index++) {
            const Collider collider = collider_of(slot, index);
            const Mount *mount = collider_mount(world, collider);
            if ((query->profiles & profile_bit(mount->profile)) != 0 &&
                collider_is_active(world, collider) &&
                bounds_overlap(query->region, bounds_moved(mount->bounds, body->position))) {
                try_collider(world, query, collider);
            }
        }
    }
    if (query->found) {
        *hit = query->best;
    }
    return query->found;
}

bool world_raycast(const World *world, Ray ray, ProfileSet profiles, QueryHit *hit) {
    Query query = {.is_ray = true, .ray = ray, .profiles = profiles, .region = ray_bounds(ray)};
    return run(world, &query, hit);
}

bool world_nearest(const World *world, Vec2 point, Fixed reach, ProfileSet profiles,
                   QueryHit *hit) {
    Query query = {
        .ray.from = point,
        .profiles = profiles,
        .region = square_around(point, reach),
        .best.distance = reach,
    };
    return run(world, &query, hit);
}

Shape world_collider_shape(const World *world, ColliderId collider) {
    if (!resolves(world, collider.owner) ||
        collider.index >= prototype_of(world, collider.owner.slot)->collider_count) {
        return (Shape){0};
    }
    Shape turned;
    return *colliders_shape(world, collider_of(collider.owner.slot, collider.index), &turned);
}
