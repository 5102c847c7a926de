#define _POSIX_C_SOURCE 200809L

#include "tests/bench/bench.h"

#include "shared/core/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    JSON_TEXT_SIZE = 200 * 6 + 3,
};

double bench_thread_us(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static int compare_samples(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_percentile(double *samples, size_t count, double share) {
    qsort(samples, count, sizeof(double), compare_samples);
    const size_t rank = (size_t)ceil(share * (double)count);
    return samples[rank > 0 ? rank - 1 : 0];
}

double bench_median(double *samples, size_t count) {
    return bench_percentile(samples, count, 0.5);
}

void json_row(JsonList *list) {
    printf("%s\n  {", list->rows++ == 0 ? "[" : "},");
    list->fields = 0;
}

static void json_field(JsonList *list, const char *key) {
    printf("%s\"%s\": ", list->fields++ == 0 ? "" : ", ", key);
}

void json_text(JsonList *list, const char *key, const char *value) {
    char quoted[JSON_TEXT_SIZE];
    text_to_json(quoted, sizeof(quoted), value);
    json_field(list, key);
    printf("%s", quoted);
}

void json_number(JsonList *list, const char *key, double value) {
    json_field(list, key);
    if (isfinite(value)) {
        printf("%.*f", value == floor(value) ? 0 : 3, value);
    } else {
        printf("null");
    }
}

void json_bool(JsonList *list, const char *key, bool value) {
    json_field(list, key);
    printf("%s", value ? "true" : "false");
}

void json_end(const JsonList *list) {
    puts(list->rows == 0 ? "[]" : "}\n]");
}
