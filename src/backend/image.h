/* Reads the ELF image of a GPU's code. */
#ifndef FERRY_BACKEND_IMAGE_H
#define FERRY_BACKEND_IMAGE_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct ferry_image {
    const char *file;
    const Elf64_Shdr *sections;
    const Elf64_Sym *symbols;
    size_t section_count, symbol_count;
    const char *section_names, *symbol_names;
} ferry_image;

bool ferry_is_gpu_image(const void *file, size_t bytes);

/* False if it has no table of symbols that can be read. */
bool ferry_open_image(ferry_image *image, const void *file, size_t bytes);

/* "" for a number that is no section's. */
const char *ferry_section_name(const ferry_image *image, size_t section);

/* False unless the image gives `name` a value of just that size. */
bool ferry_read_constant(void *value, size_t bytes, const ferry_image *image, const char *name);

/* The plugin of offload/link notes a fact about `name` as a symbol that starts with `note`. */
bool ferry_image_has_note(const ferry_image *image, const char *note, const char *name);

#endif
