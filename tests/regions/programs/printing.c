/* What a region prints has reached standard output when the region returns. */
#include "cases.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LINES = 5 };

static void print_lines(void) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < LINES; i++) {
        printf("<%d %.1f %ld %s>\n", i, i * 0.5, 5000000000L + i, "text");
    }
}

CASE(printing_from_a_loop) {
    FILE *file = tmpfile();
    if (!file) {
        wrong(__LINE__, "no temporary file");
        return;
    }
    int saved = dup(STDOUT_FILENO);
    if (saved < 0) {
        abort();
    }
    dup2(fileno(file), STDOUT_FILENO);
    print_lines();
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(saved);

    char text[4096] = "";
    EXPECT(pread(fileno(file), text, sizeof text - 1, 0) > 0);
    fclose(file);
    for (int i = 0; i < LINES; i++) {
        char line[64];
        snprintf(line, sizeof line, "<%d %.1f %ld text>\n", i, i * 0.5, 5000000000L + i);
        const char *found = strstr(text, line);
        EXPECT(found && !strstr(found + 1, line));
    }
}
