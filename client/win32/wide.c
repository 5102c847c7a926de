#include "client/win32/wide.h"

#include "shared/core/text.h"

#include <stdlib.h>

int to_wide(const char *text, WCHAR *out, size_t count) {
    int written = MultiByteToWideChar(CP_UTF8, 0, text, -1, out, (int)count);
    if (written == 0) {
        out[0] = 0;
    }
    return written > 0 ? written - 1 : 0;
}

void from_wide(const WCHAR *text, char *out, size_t size) {
    int needed = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *whole = calloc((size_t)needed + 1, 1);
    if (whole) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, whole, needed, NULL, NULL);
    }
    text_copy(out, size, whole ? whole : "");
    free(whole);
}

void path_from_wide(const WCHAR *path, char *out, size_t size) {
#ifdef __WINE__
    char *unix_path = wine_get_unix_file_name(path);
    text_copy(out, size, unix_path ? unix_path : "");
    HeapFree(GetProcessHeap(), 0, unix_path);
#else
    from_wide(path, out, size);
#endif
}
