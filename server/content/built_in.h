/// The INI files of this folder, compiled in.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct ContentFile {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} ContentFile;

extern const ContentFile BUILT_IN_FILES[];
extern const size_t BUILT_IN_FILE_COUNT;
