/// Between our UTF-8 and Windows' UTF-16, for the *_windows.c files alone.
#pragma once

#include <stddef.h>

/// Each returns a copy for the caller to free, or NULL if there is no memory.
wchar_t *wide_from_utf8(const char *text);
char *wide_to_utf8(const wchar_t *text);
