#include "tests/support/link.h"

static bool happens(Random *random, uint32_t percent) {
    return percent > 0 && random_below(random, 100) < percent;
}

static bool in_blackout(const Link *link, Micros now) {
    Micros period = link->blackout_period;
    return period > 0 && (now % period + period) % period >= period - link->blackout_length;
}

static Micros travel_time(const Link *link, Random *random) {
    Micros time = link->delay;
    time += random_between(random, (int32_t)-link->jitter, (int32_t)link->jitter);
    if (happens(random, link->reorder_percent)) {
        time += random_below(random, (uint32_t)LINK_HOLD_BACK);
    }
    return time > 0 ? time : 0;
}

size_t link_carry(const Link *link, Random *random, Direction direction, size_t size, Micros now,
                  Micros arrivals[LINK_MAX_COPIES]) {
    bool blocked = link->cut || (link->deaf && direction == TO_CLIENT) || in_blackout(link, now) ||
                   (link->size_limit > 0 && size > link->size_limit);
    if (blocked || happens(random, link->loss_percent)) {
        return 0;
    }
    size_t copies = happens(random, link->duplicate_percent) ? LINK_MAX_COPIES : 1;
    for (size_t i = 0; i < copies; i++) {
        arrivals[i] = now + travel_time(link, random);
    }
    return copies;
}
