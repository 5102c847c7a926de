/// A console program's arguments, variables and standard streams, all as UTF-8. Use these rather
/// than getenv and printf, which garble other scripts on Windows.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// Call first in main. It makes the arguments UTF-8, and makes sure that a closed stream or a
/// broken pipe gives failed reads and writes and nothing worse.
void os_begin(int *argc, char ***argv);

/// A copy of the variable's value for the caller to free; NULL if it is not set.
char *os_variable(const char *name);

/// Every variable as NAME=value, and then NULL. Good for names only: values may not be UTF-8.
char *const *os_environment(void);

typedef enum OsStream {
    OS_OUTPUT,
    OS_ERRORS,
} OsStream;

/// Writes at once, blocking for as long as the reader does not read.
bool os_print(OsStream stream, const char *text);

/// Call after a fatal message. If the program has a window to itself, as after a double click on
/// Windows, this keeps it open long enough to read.
void os_linger(void);

/// Blocks until standard input has something, and returns how many bytes it took: 0 once input
/// has ended. `size` is at least 64.
size_t os_read_input(char *out, size_t size);
