#include "shared/settings/ini_file.h"

#include "shared/core/program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEAR_SLIPS = 2,
};

static int fold(char letter) {
    if (letter == '_' || letter == ' ') {
        return '-';
    }
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than `slips`
static bool within_slips(const char *a, const char *b, int slips) {
    while (*a != '\0' && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    if (*a == '\0' || *b == '\0') {
        return strlen(a) + strlen(b) <= (size_t)slips;
    }
    return slips > 0 && (within_slips(a + 1, b + 1, slips - 1) ||
                         within_slips(a + 1, b, slips - 1) || within_slips(a, b + 1, slips - 1));
}

bool ini_same_name(const char *a, const char *b) {
    return within_slips(a, b, 0);
}

bool ini_near_name(const char *typed, const char *name) {
    return within_slips(typed, name, NEAR_SLIPS);
}

bool ini_to_number(const char *text, int64_t min, int64_t max, int64_t *number) {
    char *end = NULL;
    errno = 0;
    const int64_t value = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || value < min || value > max) {
        return false;
    }
    *number = value;
    return true;
}

bool ini_to_switch(const char *text, bool *on) {
    static const char *const WORDS[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (ini_same_name(text, WORDS[i])) {
            *on = i % 2 == 1;
            return true;
        }
    }
    return false;
}
