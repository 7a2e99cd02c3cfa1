#include "trace/summary.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { most_rows = 1024 };

typedef struct row {
    const char *call;
    uint64_t steps, ns, bytes;
} row;

static row rows[most_rows];
static size_t row_count;

static row *row_for(const char *call) {
    for (size_t i = 0; i < row_count; i++) {
        if (rows[i].call == call || strcmp(rows[i].call, call) == 0) {
            return &rows[i];
        }
    }
    if (row_count < most_rows) {
        rows[row_count].call = row_count < most_rows - 1 ? call : "all others";
        row_count++;
    }
    return &rows[row_count - 1];
}

void ferry_summary_add(const ferry_operation *operation, uint64_t ns) {
    row *own = row_for(operation->call);
    own->steps++;
    own->ns += ns;
    own->bytes += operation->bytes;
}

static int longest_first(const void *left, const void *right) {
    const row *a = left;
    const row *b = right;
    return (a->ns < b->ns) - (a->ns > b->ns);
}

void ferry_summary_print(void) {
    uint64_t total = 0;
    for (size_t i = 0; i < row_count; i++) {
        total += rows[i].ns;
    }
    qsort(rows, row_count, sizeof *rows, longest_first);
    (void)fprintf(stderr, "ferry: time by operation in process %d\n%-36s %10s %12s %6s %12s %9s\n",
                  getpid(), "operation", "steps", "total ms", "share", "each us", "GB/s");
    for (const row *each = rows; each < rows + row_count; each++) {
        double ns = (double)each->ns;
        char rate[32] = "";
        if (each->bytes > 0) {
            (void)snprintf(rate, sizeof rate, " %9.1f", (double)each->bytes / ns);
        }
        (void)fprintf(stderr, "%-36.*s %10" PRIu64 " %12.3f %5.1f%% %12.2f%s\n",
                      (int)ferry_operation_name_length(each->call), each->call, each->steps,
                      ns / 1e6, 100 * ns / (double)total, ns / 1e3 / (double)each->steps, rate);
    }
}
