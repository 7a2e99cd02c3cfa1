#include "base/system.h"

#include <link.h>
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

typedef struct file_search {
    const void *address;
    ferry_loaded_file found;
} file_search;

static int look_at_file(struct dl_phdr_info *info, size_t info_bytes, void *argument) {
    (void)info_bytes;
    file_search *search = argument;
    ferry_loaded_file file = {.begin = UINTPTR_MAX, .is_program = info->dlpi_name[0] == '\0'};
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        uintptr_t begin = info->dlpi_addr + info->dlpi_phdr[i].p_vaddr;
        uintptr_t end = begin + info->dlpi_phdr[i].p_memsz;
        if (info->dlpi_phdr[i].p_type == PT_LOAD) {
            file.begin = begin < file.begin ? begin : file.begin;
            file.end = end > file.end ? end : file.end;
        }
    }
    bool holds = ferry_file_holds(file, search->address);
    if (holds) {
        search->found = file;
    }
    return holds;
}

ferry_loaded_file ferry_file_holding(const void *address) {
    file_search search = {.address = address};
    (void)dl_iterate_phdr(look_at_file, &search);
    return search.found;
}

static int has_code_at(struct dl_phdr_info *object, size_t bytes, void *address) {
    (void)bytes;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X) != 0 &&
            (uintptr_t)address - object->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
            return 1;
        }
    }
    return 0;
}

bool ferry_is_host_code(const void *address) {
    return dl_iterate_phdr(has_code_at, (void *)address) != 0;
}

/* The loader relocates the tags only if it can write to them. */
static const void *table_of(const struct dl_phdr_info *object, const Elf64_Dyn *tags, int kind) {
    while (tags->d_tag != DT_NULL && tags->d_tag != kind) {
        tags++;
    }
    uintptr_t address = tags->d_un.d_ptr;
    return tags->d_tag == DT_NULL
               ? NULL
               : (const void *)(address + (address < object->dlpi_addr ? object->dlpi_addr : 0));
}

/* A GNU hash table starts after the undefined symbols, and the older kind counts them all. */
static bool imports(const struct dl_phdr_info *object, const Elf64_Dyn *tags,
                    const char *const *prefixes) {
    const Elf64_Sym *symbols = table_of(object, tags, DT_SYMTAB);
    const char *names = table_of(object, tags, DT_STRTAB);
    const uint32_t *hash = table_of(object, tags, DT_GNU_HASH);
    hash = hash != NULL ? hash : table_of(object, tags, DT_HASH);
    bool found = false;
    for (uint32_t i = 0; hash != NULL && i < hash[1]; i++) {
        for (const char *const *each = prefixes; symbols[i].st_shndx == SHN_UNDEF && *each != NULL;
             each++) {
            found |= strncmp(names + symbols[i].st_name, *each, strlen(*each)) == 0;
        }
    }
    return found;
}

static int is_importer(struct dl_phdr_info *object, size_t bytes, void *prefixes) {
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type == PT_DYNAMIC) {
            return imports(object, (const void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr),
                           (const char *const *)prefixes) &&
                   !has_code_at(object, bytes, (void *)is_importer);
        }
    }
    return 0;
}

bool ferry_another_file_imports(const char *const *prefixes) {
    return dl_iterate_phdr(is_importer, (void *)prefixes) != 0;
}

static int read_counts(struct dl_phdr_info *object, size_t bytes, void *counts) {
    (void)bytes;
    *(ferry_file_counts *)counts = (ferry_file_counts){object->dlpi_adds, object->dlpi_subs};
    return 1;
}

ferry_file_counts ferry_count_files(void) {
    ferry_file_counts counts = {0};
    (void)dl_iterate_phdr(read_counts, &counts);
    return counts;
}

void *ferry_need(void *memory) {
    if (memory == NULL) {
        (void)fputs("ferry: host memory has run out in a call of OpenMP's runtime\n", stderr);
        abort();
    }
    return memory;
}
