#include "backend/openmp/limits.h"

#include "backend/image.h"

#include <ferry/detail/item.h>
#include <string.h>

static const Elf64_Shdr *find_section(const ferry_image *image, const char *prefix,
                                      const char *name) {
    for (size_t section = 0; section < image->section_count; section++) {
        if (ferry_is_joined(ferry_section_name(image, section), prefix, name)) {
            return &image->sections[section];
        }
    }
    return NULL;
}

/* The section .nv.info is a list of attributes. Returns 0 if none gives the kernel's registers. */
static size_t registers_of(const ferry_image *image, const char *kernel) {
    enum { has_payload = 4, register_count = 0x2F };
    const Elf64_Shdr *info = find_section(image, ".nv.info", "");
    struct {
        uint8_t format, kind;
        uint16_t payload_bytes;
        uint32_t symbol, value;
    } attribute;
    for (size_t at = 0; info != NULL && at + sizeof attribute <= info->sh_size;) {
        memcpy(&attribute, image->file + info->sh_offset + at, sizeof attribute);
        if (attribute.kind == register_count && attribute.symbol < image->symbol_count &&
            strcmp(image->symbol_names + image->symbols[attribute.symbol].st_name, kernel) == 0) {
            return attribute.value;
        }
        at += sizeof(uint32_t) + (attribute.format == has_payload ? attribute.payload_bytes : 0);
    }
    return 0;
}

/* From sm_70 on, a group has 65,536 registers, in four banks. An item gets them eight at a time. */
static size_t group_size_for(size_t registers) {
    enum { in_a_bank = 16384, banks = 4, warp_width = 32, granule = 8 };
    size_t for_a_warp = ferry_detail_divide_up(registers, granule) * granule * warp_width;
    return ferry_detail_min_size(in_a_bank / for_a_warp * banks * warp_width,
                                 ferry_detail_max_group_size);
}

/* From sm_90 on, the section includes what the system reserves, which counts against no limit. */
static size_t static_shared_bytes_of(const ferry_image *image, const char *kernel) {
    enum { reserved_bytes = 1024 };
    const Elf64_Shdr *shared = find_section(image, ".nv.shared.", kernel);
    size_t bytes = shared != NULL ? shared->sh_size : 0;
    bool has_reserve = ferry_architecture_of(image->file) >= 90;
    return has_reserve && bytes >= reserved_bytes ? bytes - reserved_bytes : bytes;
}

static void read_nvidia(ferry_loaded_kernel *loaded, const ferry_image *image, const char *kernel) {
    size_t registers = registers_of(image, kernel);
    if (registers != 0) {
        loaded->max_group_size = group_size_for(registers);
        loaded->static_shared_bytes = static_shared_bytes_of(image, kernel);
    }
}

/* A kernel's descriptor starts with its shared bytes. The compiler has fitted its registers to its
 * launch bounds, which a launch is checked against anyway, or else to the largest group. */
static void read_amd(ferry_loaded_kernel *loaded, const ferry_image *image, const char *kernel) {
    uint32_t descriptor[16];
    if (ferry_read_constant(descriptor, sizeof descriptor, image, kernel, ".kd")) {
        loaded->max_group_size = ferry_detail_max_group_size;
        loaded->static_shared_bytes = descriptor[0];
    }
}

bool ferry_read_kernel_limits(ferry_loaded_kernel *loaded, const ferry_device *device,
                              const ferry_entry_point *entry) {
    *loaded = (ferry_loaded_kernel){.obstacle = entry->unknown_because};
    ferry_image image;
    if (loaded->obstacle == NULL && ferry_open_image(&image, entry->image, entry->image_bytes)) {
        (ferry_is_amd(device->architecture) ? read_amd : read_nvidia)(loaded, &image, entry->name);
    }
    if (loaded->obstacle == NULL && loaded->max_group_size == 0) {
        loaded->obstacle = "Ferry cannot read its limits from its image";
    }
    return true;
}
