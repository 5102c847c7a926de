/// Where objects are, and what is due to them when.
///
/// Most objects fly straight for most of their lives. For those, a tick adds `step` to `position`
/// and compares `due`; only when that has come does it read the path, the start, the end and the
/// alarm.
#include "server/sim/state.h"

enum {
    LONGEST_SLEEP_TICKS = 1 << 30,
};

static Vec2 within(Vec2 a, Fixed limit) {
    return (Vec2){fixed_max(-limit, fixed_min(a.x, limit)),
                  fixed_max(-limit, fixed_min(a.y, limit))};
}

/// For how many ticks steps need no check against the edge of the world.
static int32_t ticks_from_the_edge(const Body *body) {
    const Fixed out = fixed_max(fixed_abs(body->position.x), fixed_abs(body->position.y));
    const Fixed speed = fixed_max(fixed_abs(body->step.x), fixed_abs(body->step.y));
    return (WORLD_MAX_POSITION - out) / (speed + 1);
}

static int32_t sooner(int32_t sleep_ticks, Tick now, Tick due) {
    const int32_t ticks = tick_since(due, now);
    return ticks < sleep_ticks ? ticks : sleep_ticks;
}

/// Moves along the path. Returns in how many ticks the step may first be another.
static int32_t follow_path(Body *body, const Path *path, Tick now) {
    const Motion *segment = path_segment(path, now);
    const Vec2 position = motion_position(segment, now);
    body->step = within(vec2_sub(position, body->position), WORLD_MAX_STEP);
    body->position = position;

    const int32_t flown_ticks = tick_since(now, segment->start);
    int32_t sleep_ticks = 1;
    if (flown_ticks > 0 && segment->formula == MOTION_LINE) {
        sleep_ticks = LONGEST_SLEEP_TICKS;
    } else if (flown_ticks < 0) {
        sleep_ticks = -flown_ticks; // It rests at its origin.
    }
    return segment == &path->latest ? sleep_ticks : sooner(sleep_ticks, now, path->latest.start);
}

static bool has_ended(const Detail *detail, Tick now) {
    return detail->object.expires && tick_reached(now, detail->object.end);
}

static bool alarm_has_come(const Detail *detail, Tick now) {
    return detail->has_alarm && tick_reached(now, detail->alarm);
}

static void advance_in_detail(World *world, uint32_t slot) {
    Body *body = &world->bodies[slot];
    Detail *detail = &world->details[slot];
    const Object *object = &detail->object;
    const Tick now = world->now;

    int32_t sleep_ticks = LONGEST_SLEEP_TICKS;
    if (object->has_path) {
        sleep_ticks = follow_path(body, &object->path, now);
    } else {
        body->position = within(vec2_add(body->position, body->step), WORLD_MAX_POSITION);
    }
    if (sleep_ticks > 1) {
        sleep_ticks = sooner(sleep_ticks, now, now + (Tick)ticks_from_the_edge(body));
    }
    if (detail->waiting && tick_reached(now, object->start)) {
        detail->waiting = false;
        colliders_refresh(world, slot);
    }
    if (has_ended(detail, now) || alarm_has_come(detail, now)) {
        queue_push(&world->woken, slot);
    }

    sleep_ticks = detail->waiting ? sooner(sleep_ticks, now, object->start) : sleep_ticks;
    sleep_ticks = object->expires ? sooner(sleep_ticks, now, object->end) : sleep_ticks;
    sleep_ticks = detail->has_alarm ? sooner(sleep_ticks, now, detail->alarm) : sleep_ticks;
    body->due = now + (sleep_ticks > 1 ? (Tick)sleep_ticks : 1);
}

void movement_advance(World *world) {
    Body *const bodies = world->bodies;
    const uint32_t slot_end = world->slot_end;
    const Tick now = world->now;
    for (uint32_t slot = 0; slot < slot_end; slot++) {
        // A free slot takes a step of zero, which is cheaper than a branch to skip it. A pending
        // object takes none, as it is always due.
        if (bodies[slot].due != now) {
            bodies[slot].position = vec2_add(bodies[slot].position, bodies[slot].step);
        } else if (bodies[slot].life >= LIFE_LIVE) {
            advance_in_detail(world, slot);
        }
    }
}

void movement_wake(World *world) {
    for (uint32_t i = 0; i < world->woken.count; i++) {
        const uint32_t slot = world->woken.slots[i];
        if (has_ended(&world->details[slot], world->now)) {
            world_request_delete(world, id_of(world, slot), DELETE_EXPIRED);
        }
    }
    const WorldHooks *hooks = &world->config.hooks;
    for (uint32_t i = 0; i < world->woken.count; i++) {
        const uint32_t slot = world->woken.slots[i];
        // An earlier alarm's hook may have deleted this object or put off its alarm.
        if (world->bodies[slot].life == LIFE_LIVE &&
            alarm_has_come(&world->details[slot], world->now)) {
            world->details[slot].has_alarm = false;
            if (hooks->alarm != NULL) {
                hooks->alarm(world, id_of(world, slot), hooks->context);
            }
        }
    }
    world->woken.count = 0;
}

static void look_again(World *world, uint32_t slot) {
    world->bodies[slot].due = world->now + 1;
}

void movement_restart(World *world, uint32_t slot) {
    const Object *object = &world->details[slot].object;
    if (object->has_path) {
        world->bodies[slot].position = path_position(&object->path, world->now);
    }
    look_again(world, slot);
}

void world_place(World *world, ObjectId id, Vec2 position, Vec2 velocity) {
    if (!resolves(world, id)) {
        return;
    }
    world->details[id.slot].object.has_path = false;
    world->bodies[id.slot].position = within(position, WORLD_MAX_POSITION);
    world->bodies[id.slot].step = within(velocity, WORLD_MAX_STEP);
    look_again(world, id.slot);
}

void world_set_course(World *world, ObjectId id, const Motion *motion) {
    if (!resolves(world, id)) {
        return;
    }
    Object *object = &world->details[id.slot].object;
    if (object->has_path) {
        path_announce(&object->path, *motion);
    } else {
        object->path = path_of(*motion);
        object->has_path = true;
    }
    movement_restart(world, id.slot);
}

void world_set_end(World *world, ObjectId id, bool expires, Tick end) {
    if (!resolves(world, id)) {
        return;
    }
    world->details[id.slot].object.expires = expires;
    world->details[id.slot].object.end = expires ? end : 0;
    look_again(world, id.slot);
}

void world_set_alarm(World *world, ObjectId id, Tick due) {
    if (!resolves(world, id)) {
        return;
    }
    world->details[id.slot].has_alarm = true;
    world->details[id.slot].alarm = tick_reached(world->now, due) ? world->now + 1 : due;
    look_again(world, id.slot);
}

Vec2 world_position(const World *world, ObjectId id) {
    return resolves(world, id) ? world->bodies[id.slot].position : (Vec2){0, 0};
}
