// inih finds the sections and keys. Left to itself it would also join an indented line to the one
// before, split a long line, keep quotes and cut a value at " ;", and only some builds can be told
// not to. So its line reader below shows it each line up to the '=', and keeps the value aside.
#include "shared/settings/ini_file.h"

#include "shared/core/text.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct Reader {
    const uint8_t *next;
    const uint8_t *end;
    IniHandler handler;
    void *context;
    IniEntry entry;
    bool after_header;
    bool failed;
    char line[INI_LINE_BYTES + 1];
    char cause[INI_ERROR_SIZE];
} Reader;

static bool fail(Reader *reader, const char *cause) {
    snprintf(reader->cause, sizeof reader->cause, "%s", cause);
    reader->failed = true;
    return false;
}

/// In bytes; 0 if `text` starts with no blank. Text copied from a web page has no-break spaces.
static size_t blank_length(const char *text) {
    if (strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
        return strlen(NO_BREAK_SPACE);
    }
    return *text == ' ' || *text == '\t';
}

static char *skip_blanks(char *text) {
    while (blank_length(text) > 0) {
        text += blank_length(text);
    }
    return text;
}

static bool is_comment_mark(char letter) {
    return letter == '#' || letter == ';';
}

static bool says_nothing(char *text) {
    text = skip_blanks(text);
    return *text == '\0' || is_comment_mark(*text);
}

static char *trim(char *text) {
    text = skip_blanks(text);
    char *end = text;
    for (char *at = text; *at != '\0'; at = skip_blanks(end)) {
        end = at + 1;
    }
    *end = '\0';
    return text;
}

/// Copies the next line, which ends with LF, CR LF or CR.
static bool take_line(Reader *reader) {
    const uint8_t *start = reader->next;
    const uint8_t *stop = start;
    while (stop < reader->end && *stop != '\n' && *stop != '\r') {
        stop++;
    }
    reader->next = stop + (stop < reader->end && *stop == '\r');
    reader->next += reader->next < reader->end && *reader->next == '\n';
    reader->entry.line++;

    const size_t length = (size_t)(stop - start);
    if (length > INI_LINE_BYTES) {
        return fail(reader, "the line is longer than 4096 bytes");
    }
    memcpy(reader->line, start, length);
    reader->line[length] = '\0';
    if (strlen(reader->line) != length || !text_is_utf8(reader->line)) {
        return fail(reader, "this is not UTF-8 text; save the file with the encoding UTF-8");
    }
    return true;
}

static bool take_quoted_value(Reader *reader, char *text) {
    const char quote = *text++;
    char *out = text;
    reader->entry.value = out;
    while (text[0] != quote || text[1] == quote) {
        if (*text == '\0') {
            return fail(reader, "the value's opening quote is not closed");
        }
        text += *text == quote;
        *out++ = *text++;
    }
    *out = '\0';
    return says_nothing(text + 1) ||
           fail(reader, "text follows the closing quote; inside quotes, write a quote twice");
}

/// NULL if there is none. A value such as #ff8800 is not a comment.
static char *find_comment(char *value) {
    char *at = skip_blanks(value);
    if (at > value && is_comment_mark(*at) && blank_length(at + 1) > 0) {
        return at;
    }
    while (*at != '\0') {
        char *next = skip_blanks(at + 1);
        if (next > at + 1 && is_comment_mark(*next)) {
            return next;
        }
        at = next;
    }
    return NULL;
}

static bool take_value(Reader *reader, char *text) {
    char *first = skip_blanks(text);
    reader->entry.cut_at_comment = reader->entry.comment_looks_like_text = false;
    if (*first == '"' || *first == '\'') {
        return take_quoted_value(reader, first);
    }
    char *comment = find_comment(text);
    if (comment != NULL) {
        reader->entry.cut_at_comment = true;
        reader->entry.comment_looks_like_text =
            comment[1] != '\0' && blank_length(comment + 1) == 0;
        *comment = '\0';
    }
    reader->entry.value = trim(text);
    return true;
}

/// Ends `text` at `mark` and returns the name before it, or NULL if inih would misread that.
static const char *take_name(Reader *reader, char *text, char *mark) {
    *mark = '\0';
    const char *name = trim(text);
    if (*name == '\0' || strlen(name) > INI_NAME_BYTES || strpbrk(name, "#;") != NULL ||
        strstr(name, BYTE_ORDER_MARK) != NULL) {
        fail(reader, "a section or key needs a name of 1 to 49 bytes, without # or ;");
        return NULL;
    }
    return name;
}

static bool show_header(Reader *reader, char *text, char *out, size_t size) {
    char *bracket = strchr(text, ']');
    if (bracket == NULL || !says_nothing(bracket + 1)) {
        return fail(reader, "a section's header is [name], alone on its line");
    }
    const char *name = take_name(reader, text + 1, bracket);
    reader->after_header = true;
    return name != NULL && snprintf(out, size, "[%s]", name) > 0;
}

static bool show_key(Reader *reader, char *text, char *out, size_t size) {
    char *equals = strpbrk(text, "=:");
    if (equals == NULL) {
        return fail(reader, "expected key = value, a [section] or a # comment");
    }
    if (!take_value(reader, equals + 1)) {
        return false;
    }
    const char *name = take_name(reader, text, equals);
    return name != NULL && snprintf(out, size, "%s=", name) > 0;
}

static char *read_line(char *out, int size, void *stream) {
    Reader *reader = stream;
    if (reader->after_header && !reader->failed) {
        // inih reports only keys, so a key with no name stands for the header.
        reader->after_header = false;
        snprintf(out, (size_t)size, "=");
        return out;
    }
    while (!reader->failed && reader->next < reader->end && take_line(reader)) {
        char *text = skip_blanks(reader->line);
        if (!says_nothing(text)) {
            const bool shown = *text == '[' ? show_header(reader, text, out, (size_t)size)
                                            : show_key(reader, text, out, (size_t)size);
            return shown ? out : NULL;
        }
    }
    return NULL;
}

static int on_key(void *user, const char *section, const char *key, const char *empty_value) {
    (void)empty_value;
    Reader *reader = user;
    IniEntry entry = *key != '\0' ? reader->entry : (IniEntry){.line = reader->entry.line};
    entry.section = section;
    entry.key = *key != '\0' ? key : NULL;
    reader->failed = !reader->handler(reader->context, &entry, reader->cause);
    return !reader->failed;
}

bool ini_read(const char *file_name, const uint8_t *bytes, size_t size, IniHandler handler,
              void *context, char error[INI_ERROR_SIZE]) {
    if (size == 0) {
        return true;
    }
    Reader reader = {.next = bytes, .end = bytes + size, .handler = handler, .context = context};
    const size_t mark_size = strlen(BYTE_ORDER_MARK);
    if (size >= mark_size && memcmp(bytes, BYTE_ORDER_MARK, mark_size) == 0) {
        reader.next += mark_size;
    }
    if (ini_parse_stream(read_line, &reader, on_key, &reader) != 0 && !reader.failed) {
        fail(&reader, "a line up to here cannot be read");
    }
    if (reader.failed) {
        char whole[4 * INI_ERROR_SIZE];
        snprintf(whole, sizeof whole, "%s:%u: %s", file_name, reader.entry.line, reader.cause);
        text_clean(error, INI_ERROR_SIZE, whole, INI_ERROR_SIZE);
    }
    return !reader.failed;
}

void ini_quote(char *out, size_t size, const char *text) {
    size_t used = 0;
    uint32_t letter = 0;
    out[used++] = '"';
    for (size_t length = text_decode(text, &letter);
         length != 0 && used + length + (letter == '"') + 2 <= size;
         length = text_decode(text, &letter)) {
        if (letter == '"') {
            out[used++] = '"';
        }
        memcpy(out + used, letter == '\n' || letter == '\r' ? " " : text, length);
        used += length;
        text += length;
    }
    out[used++] = '"';
    out[used] = '\0';
}
