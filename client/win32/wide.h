/// Between our UTF-8 and Windows' UTF-16, in buffers of the caller's.
#pragma once

#include <stddef.h>
#include <windows.h>

/// Returns the length without the terminator. What does not fit gives an empty text.
int to_wide(const char *text, WCHAR *out, size_t count);

/// What does not fit is cut at a character.
void from_wide(const WCHAR *text, char *out, size_t size);

/// A path as the C library takes it. Under Winelib that is Linux's, to which drives mean nothing.
void path_from_wide(const WCHAR *path, char *out, size_t size);
