/// What every Salvo program has in common. The build defines SALVO_VERSION.
#pragma once

typedef enum ExitCode {
    EXIT_FINE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2, ///< Bad flags or settings.
} ExitCode;

enum {
    DEFAULT_PORT = 27820,
    PATH_SIZE = 1024,
};

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#else
#define PATH_SEPARATORS "/"
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
