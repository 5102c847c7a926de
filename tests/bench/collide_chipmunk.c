/// The crowd in Chipmunk2D, set up to do as little as it can. Only cpSpaceStep is timed, so its
/// bounces and replacements are free.
#define _POSIX_C_SOURCE 200809L

#include "tests/bench/bench.h"
#include "tests/bench/collide.h"

#include <chipmunk/chipmunk.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    STEPS_A_SECOND = 64, ///< A power of two, so that doubles move exactly as fixed point does.
    HASH_CELL = 32,
    HASH_BUCKETS_EACH = 5,
};

typedef struct Member {
    Bouncer bouncer;
    cpBody *body;
    cpShape *shape;
} Member;

struct ChipmunkEngine {
    const Crowd *crowd;
    EnterSum *enters;
    cpSpace *space;
    Tick now;
    Member members[];
};

static cpFloat to_float(Fixed a) {
    return (cpFloat)a / FIXED_ONE;
}

static cpVect to_vect(Vec2 a) {
    return cpv(to_float(a.x), to_float(a.y));
}

static uint32_t index_of(const ChipmunkEngine *engine, const cpShape *shape) {
    return (uint32_t)((const Member *)cpShapeGetUserData(shape) - engine->members);
}

static cpBool note_enter(cpArbiter *arbiter, cpSpace *space, cpDataPointer context) {
    (void)space;
    const ChipmunkEngine *engine = context;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    enter_sum_add(engine->enters, engine->now, index_of(engine, a), index_of(engine, b));
    return cpTrue;
}

static void set_velocity(const Member *member) {
    cpBodySetVelocity(member->body, cpvmult(to_vect(member->bouncer.velocity), STEPS_A_SECOND));
}

static void launch(const Crowd *crowd, const Member *member) {
    const Profile profile = crowd->prototypes[member->bouncer.prototype].colliders[0].profile;
    cpShapeSetFilter(member->shape, cpShapeFilterNew(CP_NO_GROUP, profile_bit(profile),
                                                     crowd->profiles.meets[profile]));
    cpBodySetPosition(member->body, to_vect(member->bouncer.position));
    set_velocity(member);
}

static void add_member(ChipmunkEngine *engine, uint32_t index) {
    Member *member = &engine->members[index];
    member->bouncer = crowd_member(engine->crowd, index, 0);
    const Shape *shape = &engine->crowd->prototypes[member->bouncer.prototype].colliders[0].shape;
    const cpVect size = cpvmult(to_vect(shape->half), 2);
    member->body = cpBodyNewKinematic();
    member->shape = shape->type == SHAPE_BOX
                        ? cpBoxShapeNew(member->body, size.x, size.y, 0)
                        : cpCircleShapeNew(member->body, to_float(shape->radius), cpvzero);
    cpShapeSetSensor(member->shape, cpTrue);
    cpShapeSetUserData(member->shape, member);
    launch(engine->crowd, member);
    cpSpaceAddBody(engine->space, member->body);
    cpSpaceAddShape(engine->space, member->shape);
}

/// A build with assertions says so on standard output, where it would spoil the JSON.
static cpSpace *new_space(void) {
    fflush(stdout);
    const int output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
    return space;
}

ChipmunkEngine *chipmunk_engine_create(const Crowd *crowd, EnterSum *enters, bool spatial_hash) {
    ChipmunkEngine *engine = calloc(1, sizeof(ChipmunkEngine) + crowd->count * sizeof(Member));
    if (engine == NULL) {
        return NULL;
    }
    *engine = (ChipmunkEngine){.crowd = crowd, .enters = enters, .space = new_space()};
    cpSpaceSetIterations(engine->space, 1);
    cpSpaceSetCollisionPersistence(engine->space, 1);
    if (spatial_hash) {
        cpSpaceUseSpatialHash(engine->space, HASH_CELL, HASH_BUCKETS_EACH * (int)crowd->count);
    }
    cpCollisionHandler *handler = cpSpaceAddCollisionHandler(engine->space, 0, 0);
    handler->beginFunc = note_enter;
    handler->userData = engine;
    for (uint32_t index = 0; index < crowd->count; index++) {
        add_member(engine, index);
    }
    return engine;
}

void chipmunk_engine_destroy(ChipmunkEngine *engine) {
    if (engine == NULL) {
        return;
    }
    cpSpaceFree(engine->space);
    for (uint32_t index = 0; index < engine->crowd->count; index++) {
        cpShapeFree(engine->members[index].shape);
        cpBodyFree(engine->members[index].body);
    }
    free(engine);
}

static void bounce_all(ChipmunkEngine *engine) {
    for (uint32_t index = 0; index < engine->crowd->count; index++) {
        Member *member = &engine->members[index];
        if (bouncer_bounce(&member->bouncer,
                           vec2_add(member->bouncer.position, member->bouncer.velocity))) {
            set_velocity(member);
        }
    }
}

/// Removing a body costs Chipmunk a search of all the others. So a replaced one meets nothing for
/// a tick, and is then used again.
double chipmunk_engine_tick(ChipmunkEngine *engine) {
    const Crowd *crowd = engine->crowd;
    engine->now++;
    for (uint32_t nth = 0; nth < crowd_churn(crowd); nth++) {
        const Member *member = &engine->members[crowd_replaced(crowd, engine->now, nth)];
        cpShapeSetFilter(member->shape, CP_SHAPE_FILTER_NONE);
    }

    const double began = bench_thread_us();
    cpSpaceStep(engine->space, 1.0 / STEPS_A_SECOND);
    const double took = bench_thread_us() - began;

    bounce_all(engine);
    for (uint32_t nth = 0; nth < crowd_churn(crowd); nth++) {
        const uint32_t index = crowd_replaced(crowd, engine->now, nth);
        engine->members[index].bouncer = crowd_member(crowd, index, engine->now);
        launch(crowd, &engine->members[index]);
    }
    return took;
}
