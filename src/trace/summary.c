#include "trace/summary.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { most_rows = 1024, least_width = 36 };

typedef struct row {
    char name[ferry_trace_name_bytes];
    uint64_t steps, ns, bytes;
} row;

typedef struct table {
    row rows[most_rows];
    size_t count;
} table;

static table operations, ranges;

/* A region that was left to LLVM, wholly or in part. */
static struct fallback {
    char region[ferry_trace_name_bytes], reason[2 * ferry_trace_name_bytes];
    uint64_t steps;
} fallbacks[most_rows];
static size_t fallback_count;

static row *row_for(table *in, const char *name) {
    for (size_t i = 0; i < in->count; i++) {
        if (strcmp(in->rows[i].name, name) == 0) {
            return &in->rows[i];
        }
    }
    if (in->count < most_rows) {
        (void)snprintf(in->rows[in->count].name, sizeof in->rows->name, "%s",
                       in->count < most_rows - 1 ? name : "all others");
        in->count++;
    }
    return &in->rows[in->count - 1];
}

static void make_one_line(char *name) {
    for (char *each = name; *each != '\0'; each++) {
        if ((unsigned char)*each < ' ') {
            *each = '?';
        }
    }
}

void ferry_summary_add(const ferry_operation *operation, uint64_t ns) {
    char name[ferry_trace_name_bytes];
    (void)snprintf(name, sizeof name, "%.*s", (int)ferry_operation_name_length(operation),
                   operation->call);
    make_one_line(name);
    row *own = row_for(operation->is_range ? &ranges : &operations, name);
    own->steps++;
    own->ns += ns;
    own->bytes += operation->bytes;
}

void ferry_summary_add_fallback(const char *region, const char *what, const char *reason) {
    struct fallback own = {0};
    (void)snprintf(own.region, sizeof own.region, "%s", region);
    (void)snprintf(own.reason, sizeof own.reason, "%s, since %s", what, reason);
    make_one_line(own.region);
    size_t i = 0;
    while (i < fallback_count && (strcmp(fallbacks[i].region, own.region) != 0 ||
                                  strcmp(fallbacks[i].reason, own.reason) != 0)) {
        i++;
    }
    if (i == fallback_count && i < most_rows) {
        fallbacks[fallback_count++] = own;
    }
    if (i < most_rows) {
        fallbacks[i].steps++;
    }
}

static int longest_first(const void *left, const void *right) {
    const row *a = left;
    const row *b = right;
    return (a->ns < b->ns) - (a->ns > b->ns);
}

static void print(table *whole, const char *heading) {
    uint64_t total = 0;
    int width = least_width;
    for (const row *each = whole->rows; each < whole->rows + whole->count; each++) {
        total += each->ns;
        width = (int)strlen(each->name) > width ? (int)strlen(each->name) : width;
    }
    qsort(whole->rows, whole->count, sizeof *whole->rows, longest_first);
    (void)fprintf(stderr, "ferry: time by %s in process %d\n%-*s %10s %12s %6s %12s%s\n", heading,
                  getpid(), width, heading, "steps", "total ms", "share", "each us",
                  whole == &operations ? "      GB/s" : "");
    for (const row *each = whole->rows; each < whole->rows + whole->count; each++) {
        double ns = (double)each->ns;
        char rate[32] = "";
        if (each->bytes > 0) {
            (void)snprintf(rate, sizeof rate, " %9.1f", (double)each->bytes / ns);
        }
        (void)fprintf(stderr, "%-*s %10" PRIu64 " %12.3f %5.1f%% %12.2f%s\n", width, each->name,
                      each->steps, ns / 1e6, 100 * ns / (double)total,
                      ns / 1e3 / (double)each->steps, rate);
    }
}

void ferry_summary_print(void) {
    print(&operations, "operation");
    if (ranges.count > 0) {
        print(&ranges, "range");
    }
    if (fallback_count > 0) {
        (void)fprintf(stderr, "ferry: regions left to LLVM in process %d\n", getpid());
    }
    for (const struct fallback *each = fallbacks; each < fallbacks + fallback_count; each++) {
        (void)fprintf(stderr, "%s, %" PRIu64 " time%s: %s\n", each->region, each->steps,
                      each->steps == 1 ? "" : "s", each->reason);
    }
}
