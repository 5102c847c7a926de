#include "tests/support/scratch.h"

#include <windows.h>

void scratch_destroy(const Scratch *scratch) {
    wchar_t relative[PATH_SIZE] = {0};
    wchar_t list[PATH_SIZE + 1] = {0}; // Of full paths, ended by a second terminator.
    MultiByteToWideChar(CP_UTF8, 0, scratch->folder, -1, relative, PATH_SIZE);
    GetFullPathNameW(relative, PATH_SIZE, list, NULL);
    SHFileOperationW(&(SHFILEOPSTRUCTW){.wFunc = FO_DELETE, .pFrom = list, .fFlags = FOF_NO_UI});
}
