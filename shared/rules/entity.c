#include "shared/rules/entity.h"

#include "shared/core/hash.h"

#include <stdlib.h>

Entity entity_projectile(uint8_t kind, uint8_t owner, Motion motion, uint16_t life_ticks) {
    const Motion rounded = motion_round(motion);
    return (Entity){
        .path = path_of(rounded),
        .start = rounded.start,
        .end = motion_exit_tick(&rounded, life_ticks),
        .kind = kind,
        .owner = owner,
        .expires = true,
    };
}

Shape entity_shape(const Entity *entity, const Kind *kind, uint8_t collider, Tick tick) {
    const Shape *shape = &kind->colliders[collider].shape;
    if ((kind->flags & KIND_ORIENTED) == 0) {
        return *shape;
    }
    return shape_turned(shape, motion_heading(path_segment(&entity->path, tick), tick));
}

static Hash add_motion(Hash hash, const Motion *motion) {
    hash = hash_add(hash, motion->start);
    hash = hash_add_signed(hash, motion->origin.x);
    hash = hash_add_signed(hash, motion->origin.y);
    hash = hash_add_signed(hash, motion->speed);
    hash = hash_add(hash, motion->angle);
    hash = hash_add(hash, motion->duration);
    hash = hash_add(hash, motion->formula);
    hash = hash_add_signed(hash, motion->reach.x);
    return hash_add_signed(hash, motion->reach.y);
}

uint32_t entity_hash(const Entity *entity) {
    Hash hash = hash_add(HASH_START, entity->serial);
    hash = add_motion(hash, &entity->path.earlier);
    hash = add_motion(hash, &entity->path.latest);
    hash = hash_add(hash, entity->start);
    hash = hash_add(hash, entity->end);
    hash = hash_add(hash, entity->hp);
    hash = hash_add(hash, entity->max_hp);
    hash = hash_add(hash, entity->kind);
    hash = hash_add(hash, entity->owner);
    hash = hash_add(hash, entity->colliders_off);
    hash = hash_add(hash, entity->shielded);
    return hash_finish(hash_add(hash, entity->expires));
}

static int compare_serials(const void *left, const void *right) {
    const Serial a = ((const Entity *)left)->serial;
    const Serial b = ((const Entity *)right)->serial;
    return serial_is_older(b, a) - serial_is_older(a, b);
}

void entities_sort(Entity *entities, size_t count) {
    qsort(entities, count, sizeof *entities, compare_serials);
}
