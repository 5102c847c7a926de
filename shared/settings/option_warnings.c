// What does not stop a program, but may not be what its user meant.
#include "shared/settings/options.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    /// Shorter names are within two slips of too many other words.
    SHORTEST_GUESSED_NAME = 5,
};

void options_warn(OptionResult *result, const char *format, ...) {
    if (result->warning_count < MAX_OPTION_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(result->warnings[result->warning_count++], INI_ERROR_SIZE, format, arguments);
        va_end(arguments);
    }
}

void option_variable(const OptionTable *table, const char *name, char out[VARIABLE_NAME_SIZE]) {
    snprintf(out, VARIABLE_NAME_SIZE, "%s%s", table->prefix, name);
    for (char *at = out; *at != '\0'; at++) {
        *at = (char)(*at == '-' ? '_' : toupper(*at));
    }
}

static void check_variable(const OptionTable *table, const char *typed, OptionResult *result) {
    char meant[VARIABLE_NAME_SIZE] = "";
    for (const Option *option = table->options; option < table->options + table->count; option++) {
        char known[VARIABLE_NAME_SIZE];
        option_variable(table, option->name, known);
        if (strcmp(typed, known) == 0) {
            return;
        }
        if (strlen(option->name) >= SHORTEST_GUESSED_NAME && ini_near_name(typed, known)) {
            memcpy(meant, known, sizeof meant);
        }
    }
    if (*meant != '\0') {
        options_warn(result, "the variable %s is not read; did you mean %s?", typed, meant);
    }
}

void options_check_variables(const OptionTable *table, char *const *environment,
                             OptionResult *result) {
    for (; environment != NULL && *environment != NULL; environment++) {
        char typed[VARIABLE_NAME_SIZE];
        snprintf(typed, sizeof typed, "%.*s", (int)strcspn(*environment, "="), *environment);
        check_variable(table, typed, result);
    }
}
