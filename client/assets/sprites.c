#include "client/assets/assets.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

extern const AssetFile assets_image_sheet; // Made by embed.cmake.

static const Sprite sprites[] = {
#include "client/assets/images/sheet.inc"
};

const AssetFile *assets_sheet(void) {
    return &assets_image_sheet;
}

size_t assets_sprite_count(void) {
    return sizeof sprites / sizeof sprites[0];
}

const Sprite *assets_sprite(size_t index) {
    assert(index < assets_sprite_count());
    return &sprites[index];
}

size_t assets_sprite_index(const Sprite *sprite) {
    return (size_t)(sprite - sprites);
}

static int compare_name(const void *name, const void *sprite) {
    return strcmp(name, ((const Sprite *)sprite)->name);
}

const Sprite *assets_find_sprite(const char *name) {
    return bsearch(name, sprites, assets_sprite_count(), sizeof sprites[0], compare_name);
}
