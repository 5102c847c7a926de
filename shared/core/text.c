#include "shared/core/text.h"

#include <stdio.h>
#include <string.h>

size_t text_decode(const char *text, uint32_t *letter) {
    static const uint32_t SMALLEST[] = {0, 1, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)text[0];
    if ((lead & 0xC0) == 0x80 || lead > 0xF4) {
        return 0;
    }
    const size_t length = 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t value = length == 1 ? lead : lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        const uint8_t next = (uint8_t)text[i];
        if ((next & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (next & 0x3FU);
    }
    if (value < SMALLEST[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) {
        return 0;
    }
    *letter = value;
    return length;
}

/// Walks the valid start of `text` and returns where it ends.
static const char *walk(const char *text, size_t *count) {
    uint32_t letter = 0;
    *count = 0;
    for (size_t length = text_decode(text, &letter); length != 0;
         length = text_decode(text, &letter)) {
        text += length;
        ++*count;
    }
    return text;
}

bool text_is_utf8(const char *text) {
    size_t count = 0;
    return *walk(text, &count) == '\0';
}

size_t text_length(const char *text) {
    size_t count = 0;
    walk(text, &count);
    return count;
}

static int lower_ascii(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_same(const char *a, const char *b) {
    while (*a != '\0' && lower_ascii(*a) == lower_ascii(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

void text_copy(char *out, size_t size, const char *text) {
    size_t length = strlen(text);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && ((uint8_t)text[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    memmove(out, text, length);
    out[length] = '\0';
}

static bool is_blank_or_control(uint32_t letter) {
    return letter <= ' ' || (letter >= 0x7F && letter <= 0xA0) ||
           (letter >= 0x2000 && letter <= 0x200B) || letter == 0x3000 ||
           (letter >= 0x2028 && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069) ||
           letter == 0xFEFF;
}

/// Takes one character from `*text` and points `*bytes` at it, or at '?' if it is not UTF-8.
static size_t take_letter(const char **text, const char **bytes, uint32_t *letter) {
    const size_t length = text_decode(*text, letter);
    if (length == 0) {
        *bytes = "?";
        *letter = '?';
        ++*text;
        return 1;
    }
    *bytes = *text;
    *text += length;
    return length;
}

void text_clean(char *out, size_t size, const char *text, size_t letters) {
    size_t used = 0;
    size_t trimmed = 0;
    while (*text != '\0' && letters > 0) {
        const char *bytes = NULL;
        uint32_t letter = 0;
        size_t length = take_letter(&text, &bytes, &letter);
        const bool blank = is_blank_or_control(letter);
        if (blank && used == 0) {
            continue;
        }
        length = blank ? 1 : length;
        if (used + length >= size) {
            break;
        }
        memmove(out + used, blank ? " " : bytes, length);
        used += length;
        trimmed = blank ? trimmed : used;
        letters--;
    }
    out[trimmed] = '\0';
}

void text_to_json(char *out, size_t size, const char *text) {
    size_t used = 0;
    out[used++] = '"';
    while (*text != '\0') {
        const char *bytes = NULL;
        uint32_t letter = 0;
        size_t length = take_letter(&text, &bytes, &letter);
        char escape[8];
        if (letter == '"' || letter == '\\') {
            length = (size_t)snprintf(escape, sizeof escape, "\\%c", (char)letter);
            bytes = escape;
        } else if (letter < ' ' || letter == 0x7F) {
            length = (size_t)snprintf(escape, sizeof escape, "\\u%04x", (unsigned)letter);
            bytes = escape;
        }
        if (used + length + 2 > size) {
            break;
        }
        memcpy(out + used, bytes, length);
        used += length;
    }
    out[used++] = '"';
    out[used] = '\0';
}
