#include "tests/bench/collide.h"

#include "shared/core/hash.h"

enum {
    SPACING = 40, ///< The square's side is this times the root of the count.
    PENS_ACROSS = 4,
    PEN_SHRINK = 3,
    SWARM_CIRCLES = 5, ///< Of radius 4 to 8.
    SWARM_BOXES = 9,   ///< Of 8 to 16 units.
    /// Chipmunk counts some shapes that just touch and not others. So positions are multiples of
    /// this, and each shape is a quarter of it smaller: no two edges can then coincide.
    GRAIN = 4,
    SHRINK = GRAIN / 4,
};

typedef enum ShmupPrototype {
    SHMUP_BULLET,
    SHMUP_MISSILE,
    SHMUP_MONSTER,
    SHMUP_PLAYER,
} ShmupPrototype;

static Shape circle(int radius) {
    return shape_circle(FIXED(radius) - SHRINK);
}

static Shape box(int width, int height) {
    return shape_box(FIXED(width) - 2 * SHRINK, FIXED(height) - 2 * SHRINK);
}

static Profile add_prototype(Crowd *crowd, const char *profile_name, Shape shape) {
    const Profile profile = profiles_add(&crowd->profiles, profile_name);
    crowd->prototypes[crowd->prototype_count++] =
        (Prototype){.collider_count = 1, .colliders = {{shape, profile}}};
    return profile;
}

void crowd_init(Crowd *crowd, const Workload *workload, uint32_t count) {
    *crowd = (Crowd){.workload = workload, .count = count, .profiles = profiles_default()};
    if (workload->shmup) {
        const Profile bullet = add_prototype(crowd, "Bullet", circle(4));
        const Profile missile = add_prototype(crowd, "Missile", box(4, 12));
        const Profile monster = add_prototype(crowd, "Monster", box(32, 32));
        const Profile player = add_prototype(crowd, "Player", circle(4));
        profiles_set_meeting(&crowd->profiles, bullet, player, true);
        profiles_set_meeting(&crowd->profiles, missile, monster, true);
        profiles_set_meeting(&crowd->profiles, monster, player, true);
        return;
    }
    for (int i = 0; i < SWARM_CIRCLES; i++) {
        add_prototype(crowd, "Default", circle(4 + i));
    }
    for (int i = 0; i < SWARM_BOXES; i++) {
        add_prototype(crowd, "Default", box(8 + i, 8 + i));
    }
}

static uint16_t prototype_of_member(const Crowd *crowd, uint32_t index) {
    if (!crowd->workload->shmup) {
        Random random = {index};
        return (uint16_t)(random_below(&random, 2) == 0
                              ? random_below(&random, SWARM_CIRCLES)
                              : SWARM_CIRCLES + random_below(&random, SWARM_BOXES));
    }
    // 389 has no factor in common with 1,000, so each thousand has the exact shares, well mixed.
    const uint32_t per_mille = index * 389 % 1000;
    if (per_mille < 950) {
        return per_mille < 800 ? SHMUP_BULLET : SHMUP_MISSILE;
    }
    return per_mille < 995 ? SHMUP_MONSTER : SHMUP_PLAYER;
}

static Bounds pen_of(const Crowd *crowd, Random *random) {
    const Fixed side = SPACING * (Fixed)integer_sqrt((uint64_t)crowd->count << 2 * FIXED_BITS);
    if (!crowd->workload->clustered) {
        return (Bounds){{0, 0}, {side, side}};
    }
    const Fixed pitch = side / PENS_ACROSS;
    const Fixed x = pitch * random_between(random, 0, PENS_ACROSS - 1);
    const Fixed y = pitch * random_between(random, 0, PENS_ACROSS - 1);
    return (Bounds){{x, y}, {x + pitch / PEN_SHRINK, y + pitch / PEN_SHRINK}};
}

static Vec2 on_grain(Vec2 a) {
    return (Vec2){a.x / GRAIN * GRAIN, a.y / GRAIN * GRAIN};
}

Bouncer crowd_member(const Crowd *crowd, uint32_t index, Tick tick) {
    Random random = {(uint64_t)(tick + 1) << 32 | index};
    const Bounds pen = pen_of(crowd, &random);
    const Fixed x = random_between(&random, pen.low.x, pen.high.x);
    const Fixed y = random_between(&random, pen.low.y, pen.high.y);
    const Angle heading = (Angle)random_next(&random);
    const Fixed speed = random_between(&random, FIXED(1), FIXED(4));
    return (Bouncer){on_grain((Vec2){x, y}), on_grain(vec2_polar(heading, speed)), pen,
                     prototype_of_member(crowd, index)};
}

uint32_t crowd_churn(const Crowd *crowd) {
    return crowd->count * crowd->workload->churn_percent / 100;
}

uint32_t crowd_replaced(const Crowd *crowd, Tick tick, uint32_t nth) {
    // One from each stretch of the crowd, so that the freed slots are scattered.
    const uint32_t stretch = crowd->count / crowd_churn(crowd);
    return nth * stretch + (tick + nth * 7) % stretch;
}

static Fixed turned_back(Fixed velocity, Fixed position, Fixed low, Fixed high) {
    const bool leaving = velocity < 0 ? position < low : position > high;
    return leaving ? -velocity : velocity;
}

bool bouncer_bounce(Bouncer *bouncer, Vec2 position) {
    const Vec2 before = bouncer->velocity;
    const Bounds *pen = &bouncer->pen;
    bouncer->position = position;
    bouncer->velocity = (Vec2){turned_back(before.x, position.x, pen->low.x, pen->high.x),
                               turned_back(before.y, position.y, pen->low.y, pen->high.y)};
    return !vec2_equal(before, bouncer->velocity);
}

void enter_sum_add(EnterSum *sum, Tick tick, uint32_t member, uint32_t other) {
    Hash hash = hash_add(HASH_START, tick);
    hash = hash_add(hash, member < other ? member : other);
    hash = hash_add(hash, member < other ? other : member);
    sum->hash += hash_finish(hash);
    sum->count++;
}
