/// The back buffer, and GDI's part in drawing on it: outlines, text and presenting.
///
/// Pens are made once. The bitmap and the fonts are made again only when the size changes.
#pragma once

#include "client/win32/fonts.h"

#include <stdbool.h>
#include <windows.h>

typedef struct Surface {
    HDC dc;
    HBITMAP bitmap;
    uint32_t *pixels; ///< NULL until the first surface_resize that works.
    int width;
    int height;
    Fonts fonts;
    HPEN pens[PENS];
} Surface;

bool surface_create(Surface *surface);
void surface_destroy(Surface *surface);

/// Does nothing if it has that size. False if there is nothing to draw on.
bool surface_resize(Surface *surface, int width, int height);

DrawDevice surface_device(Surface *surface);

void surface_present(const Surface *surface, HDC target);
