/// What the fuzz targets share.
#pragma once

#include "client/core/picture.h"
#include "server/game/content.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// An assertion that no build type removes.
#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

#define TICK_TIME (SECONDS(1) / TICK_RATE + 1)

/// The built-in content, loaded once for all runs.
const Content *fuzz_content(void);

/// Reads all of a picture as a view would, and requires what a view relies on. It may be NULL.
void fuzz_check_picture(const Picture *picture);

/// A fuzzer's input is a tape of steps, each a control byte, a 16-bit size and that many bytes.
/// Any bytes at all are a tape.
typedef struct Tape {
    const uint8_t *bytes;
    size_t size;
} Tape;

/// The control byte has two bits for each of the first three fields.
typedef struct Step {
    uint8_t action;
    uint8_t actor;
    uint32_t ticks; ///< To let pass afterwards: 0, 1, 4 or 30.
    const uint8_t *bytes;
    size_t size;
} Step;

enum {
    STEP_HEADER_SIZE = 3,
    STEP_THEN_A_TICK = 1 << 4,
};

/// False at the end.
bool tape_next(Tape *tape, Step *step);
