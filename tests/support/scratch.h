/// A fresh folder for a test's files. Its name has a space and Korean letters, so that every test
/// that uses one also shows that such paths work. Failure aborts.
#pragma once

#include "shared/core/program.h"

#include <stdbool.h>

typedef struct Scratch {
    char folder[PATH_SIZE];
} Scratch;

Scratch scratch_create(void);
/// Removes the folder with all that is in it.
void scratch_destroy(const Scratch *scratch);

/// By value, so that `scratch_path(...).text` can be an argument.
typedef struct ScratchPath {
    char text[PATH_SIZE];
} ScratchPath;

ScratchPath scratch_path(const Scratch *scratch, const char *name);

void scratch_write(const Scratch *scratch, const char *name, const char *text);

/// The file's text for the caller to free, or NULL.
char *scratch_read(const Scratch *scratch, const char *name);

/// Whether the file is there and has `text` somewhere in it.
bool scratch_holds(const Scratch *scratch, const char *name, const char *text);
