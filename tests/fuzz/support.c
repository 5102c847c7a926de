#include "tests/fuzz/fuzz.h"

#include <math.h>

const Content *fuzz_content(void) {
    static const Content *content; // libFuzzer gives a target no context to keep it in.
    if (!content) {
        char error[CONTENT_ERROR_SIZE];
        content = content_load(NULL, 0, error);
        REQUIRE(content);
    }
    return content;
}

void fuzz_sink_closed(void *context, bool full) {
    (void)context;
    (void)full;
}

static void check_figure(const Figure *figure, const Picture *picture) {
    REQUIRE(figure->entity->kind < picture->catalog->kind_count);
    REQUIRE(figure->kind == &picture->catalog->kinds[figure->entity->kind]);
    REQUIRE(figure->entity->owner <= NO_SEAT);
    REQUIRE(isfinite(figure->x) && isfinite(figure->y) && isfinite(figure->age));
    REQUIRE(text_is_utf8(figure->kind->title) && text_is_utf8(figure->kind->sprite));
    REQUIRE(figure->kind->collider_count <= MAX_KIND_COLLIDERS);
    for (uint8_t i = 0; i < figure->kind->collider_count; i++) {
        REQUIRE(shape_is_valid(&figure->kind->colliders[i].shape));
    }
}

static void check_seat(const Picture *picture, uint32_t seat) {
    const ShipFigure *figure = &picture->ships[seat];
    REQUIRE(text_is_utf8(picture->board->seats[seat].name));
    REQUIRE(figure->ship.status < SHIP_STATUSES && figure->ship.power < POWER_LEVELS);
    REQUIRE(figure->ship.weapon < picture->catalog->weapon_count);
    REQUIRE(isfinite(figure->x) && isfinite(figure->y) && isfinite(figure->laser_length));
}

void fuzz_check_picture(const Picture *picture) {
    if (!picture) {
        return;
    }
    const Scene *scene = &picture->board->scene;
    REQUIRE(scene->phase < PHASES && scene->difficulty < DIFFICULTIES);
    REQUIRE(text_is_utf8(scene->title) && picture->own_seat <= NO_SEAT);
    REQUIRE(picture->fraction >= 0 && picture->fraction <= 1);
    for (uint32_t i = 0; i < picture->figure_count; i++) {
        check_figure(&picture->figures[i], picture);
    }
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        check_seat(picture, seat);
    }
    if (picture->chat->total > 0) {
        const ChatEntry *entry = &picture->chat->items[(picture->chat->total - 1) % CHAT_KEPT];
        REQUIRE(entry->seat <= NO_SEAT && text_is_utf8(entry->name) && text_is_utf8(entry->text));
    }
    if (picture->happenings->total > 0) {
        const Happenings *all = picture->happenings;
        REQUIRE(all->items[(all->total - 1) % HAPPENINGS_KEPT].seat <= NO_SEAT);
    }
}
