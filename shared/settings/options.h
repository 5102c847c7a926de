/// One table of options drives a program's flags, variables, settings file, --help and --version.
/// A flag beats a variable, which beats the file, which beats the default.
///
///     static const Option OPTIONS[] = {
///         {"count", OPTION_NUMBER, OPTION_FIELD(Settings, count), "N", "How many bots play.",
///          .fallback = "1", .min = 1, .max = 1000},
///     };
#pragma once

#include "shared/core/program.h"
#include "shared/core/writer.h"
#include "shared/settings/ini_file.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Each says what its field must be.
typedef enum OptionType {
    OPTION_SWITCH, ///< bool
    OPTION_NUMBER, ///< int64_t, from `min` to `max`
    OPTION_CHOICE, ///< int64_t: which of the words in `argument`, as "text|json", from 0
    OPTION_TEXT,   ///< char[]: UTF-8, and at most `max` characters unless that is 0
    OPTION_SECRET, ///< char[]: text that no message repeats; NAME-file reads it from a file
    OPTION_PATH,   ///< char[PATH_SIZE]; in a settings file, relative to that file
    OPTION_CONFIG, ///< char[PATH_SIZE]: where the settings file is
} OptionType;

#define OPTION_FIELD(type, field) .offset = offsetof(type, field), sizeof(((type *)NULL)->field)

typedef struct Option {
    const char *name; ///< "max-players" is --max-players, a key, and PREFIX_MAX_PLAYERS.
    OptionType type;
    size_t offset; ///< These two come from OPTION_FIELD.
    size_t size;
    const char *argument; ///< What --help calls the value; NULL for a switch.
    const char *help;
    const char *fallback; ///< The default, as it would be typed. If NULL the field is left alone.
    int64_t min;
    int64_t max;
    /// A further test of a text, or NULL. To refuse it, write why and return false.
    bool (*check)(const char *text, char cause[INI_ERROR_SIZE]);
} Option;

/// Checks `text` and, unless `settings` is NULL, stores it in the option's field.
bool option_store(const Option *option, const char *text, void *settings,
                  char cause[INI_ERROR_SIZE]);

/// Adds the line "key = value" from which option_store gets the field's value back.
void option_write(const Option *option, const void *settings, Writer *out);

enum {
    CHOICE_SIZE = 32,
};

/// Copies one of the words in `choices`, such as "text|json". False past the last.
bool option_choice(const char *choices, int64_t index, char word[CHOICE_SIZE]);

enum {
    MAX_OPTIONS = 64,
    MAX_OPERANDS = 64,
    OPTIONS_MESSAGE_SIZE = 8192,
    OPTIONS_WARNING_SIZE = 512,
};

typedef struct OptionTable {
    const char *program;
    const char *usage;   ///< What follows the program's name in --help.
    const char *summary; ///< Shown above the flags.
    const char *footer;  ///< Shown below them; may be NULL.
    const char *prefix;  ///< Of variables, such as "SALVO_"; NULL if none are read.
    const char *section; ///< Of the settings file, if there is one.
    const Option *options;
    size_t count;
    size_t max_operands; ///< Arguments that are not flags.
} OptionTable;

/// The outside world. The functions are shaped like os_variable and file_read; either may be NULL.
typedef struct OptionSources {
    int argc;
    char **argv;
    char *(*variable)(const char *name);
    uint8_t *(*read_file)(const char *path, size_t limit, size_t *size);
} OptionSources;

typedef struct OptionResult {
    const char *operands[MAX_OPERANDS];
    size_t operand_count;
    /// Empty, or one line about a value that may not have been read as it was meant.
    char warning[OPTIONS_WARNING_SIZE];
    ExitCode exit_code;
    char message[OPTIONS_MESSAGE_SIZE];
} OptionResult;

/// Fills `settings`. False means that the program should show `result->message`, which is help,
/// the version or an error, and exit with `result->exit_code`. It uses getopt's globals, so only
/// one thread may call it.
bool options_load(const OptionTable *table, const OptionSources *sources, void *settings,
                  OptionResult *result);
