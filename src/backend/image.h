/* Reads the ELF image of a GPU's code. */
#ifndef FERRY_BACKEND_IMAGE_H
#define FERRY_BACKEND_IMAGE_H

#include <elf.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ferry_image {
    const char *file;
    const Elf64_Shdr *sections;
    const Elf64_Sym *symbols;
    size_t section_count, symbol_count;
    const char *section_names, *symbol_names;
} ferry_image;

/* Whether the program has registered an image that is no GPU's. */
extern atomic_bool ferry_has_cpu_images;

/* Registers the images that are still waiting for that. It may be NULL. */
extern void (*ferry_before_discovery)(void);

bool ferry_is_gpu_image(const void *file, size_t bytes);

/* Of a GPU's image, as FERRY_DETAIL_ARCHITECTURE numbers them; 0 for one that Ferry does not know.
 */
uint32_t ferry_architecture_of(const void *file);

static inline bool ferry_is_amd(uint32_t architecture) {
    return architecture >= 0x900;
}

/* NVIDIA's machine code runs on the later GPUs of its generation too. */
static inline bool ferry_runs_on(uint32_t code, uint32_t gpu) {
    return code == gpu || (!ferry_is_amd(gpu) && code / 10 == gpu / 10 && code < gpu);
}

/* False if it has no table of symbols that can be read. */
bool ferry_open_image(ferry_image *image, const void *file, size_t bytes);

/* "" for a number that is no section's. */
const char *ferry_section_name(const ferry_image *image, size_t section);

/* Whether a name is made of those two parts. */
bool ferry_is_joined(const char *whole, const char *first, const char *second);

/* False unless the image gives the name of those parts a value of just that size. */
bool ferry_read_constant(void *value, size_t bytes, const ferry_image *image, const char *first,
                         const char *second);

/* The plugin of offload/link notes a fact about `name` as a symbol that starts with `note`. */
bool ferry_image_has_note(const ferry_image *image, const char *note, const char *name);

#endif
