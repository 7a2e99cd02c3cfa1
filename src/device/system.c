#include "device/system.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Finds the value in the first line of the form "key: value". */
static bool read_field(char *value, size_t capacity, const char *path, const char *key) {
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return false;
    }
    bool found = false;
    char line[256];
    while (!found && fgets(line, sizeof line, file) != NULL) {
        const char *colon = strchr(line, ':');
        found = colon != NULL && strncmp(line, key, strlen(key)) == 0;
        if (found) {
            const char *start = colon + strspn(colon, ": \t");
            (void)snprintf(value, capacity, "%.*s", (int)strcspn(start, "\n"), start);
        }
    }
    (void)fclose(file);
    return found;
}

static size_t pages_in_bytes(int which) {
    long pages = sysconf(which);
    return pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

void ferry_system_model(char *model, size_t capacity) {
    if (!read_field(model, capacity, "/proc/cpuinfo", "model name")) {
        (void)snprintf(model, capacity, "CPU");
    }
}

size_t ferry_system_memory_total(void) {
    return pages_in_bytes(_SC_PHYS_PAGES);
}

size_t ferry_system_memory_free(void) {
    /* Unlike the count of free pages, it includes the file cache that can be dropped. */
    char kibibytes[32];
    return read_field(kibibytes, sizeof kibibytes, "/proc/meminfo", "MemAvailable")
               ? (size_t)strtoull(kibibytes, NULL, 10) * 1024
               : pages_in_bytes(_SC_AVPHYS_PAGES);
}
