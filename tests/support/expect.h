/// Assertions about text that show the text when they fail.
#pragma once

#include "tests/test.h"

#include <stdbool.h>
#include <string.h>

static inline bool text_agrees(const char *text, const char *part, bool wanted) {
    if (text != NULL && (strstr(text, part) != NULL) == wanted) {
        return true;
    }
    print_error("expected %s\"%s\" in:\n%s\n", wanted ? "" : "no ", part,
                text != NULL ? text : "(nothing)");
    return false;
}

#define assert_contains(text, part) assert_true(text_agrees(text, part, true))
#define assert_lacks(text, part) assert_true(text_agrees(text, part, false))
