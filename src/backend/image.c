#include "backend/image.h"

#include <stdalign.h>
#include <stdint.h>
#include <string.h>

atomic_bool ferry_has_cpu_images;
void (*ferry_before_discovery)(void);

bool ferry_is_gpu_image(const void *file, size_t bytes) {
    const Elf64_Ehdr *header = file;
    return bytes >= sizeof *header && (uintptr_t)file % alignof(Elf64_Ehdr) == 0 &&
           memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
           (header->e_machine == EM_CUDA || header->e_machine == EM_AMDGPU);
}

uint32_t ferry_architecture_of(const void *file) {
    enum { cuda_12_abi = 7 };
    static const uint16_t amd[] = {[0x30] = 0x908, [0x3f] = 0x90a, [0x4c] = 0x942, [0x4f] = 0x950};
    const Elf64_Ehdr *header = file;
    uint8_t low = (uint8_t)header->e_flags;
    if (header->e_machine == EM_AMDGPU) {
        return low < sizeof amd / sizeof *amd ? amd[low] : 0;
    }
    return header->e_ident[EI_ABIVERSION] <= cuda_12_abi ? low : (uint8_t)(header->e_flags >> 8);
}

bool ferry_open_image(ferry_image *image, const void *file, size_t bytes) {
    const Elf64_Ehdr *header = file;
    if (header->e_shstrndx >= header->e_shnum ||
        header->e_shoff + (header->e_shnum * sizeof(Elf64_Shdr)) > bytes) {
        return false;
    }
    *image = (ferry_image){.file = file, .section_count = header->e_shnum};
    image->sections = (const void *)(image->file + header->e_shoff);
    image->section_names = image->file + image->sections[header->e_shstrndx].sh_offset;
    for (const Elf64_Shdr *section = image->sections;
         section < image->sections + image->section_count; section++) {
        if (section->sh_type == SHT_SYMTAB) {
            image->symbols = (const void *)(image->file + section->sh_offset);
            image->symbol_count = section->sh_size / sizeof *image->symbols;
            image->symbol_names = image->file + image->sections[section->sh_link].sh_offset;
        }
    }
    return image->symbol_count > 0;
}

const char *ferry_section_name(const ferry_image *image, size_t section) {
    return section < image->section_count ? image->section_names + image->sections[section].sh_name
                                          : "";
}

bool ferry_is_joined(const char *whole, const char *first, const char *second) {
    return strncmp(whole, first, strlen(first)) == 0 && strcmp(whole + strlen(first), second) == 0;
}

bool ferry_image_has_note(const ferry_image *image, const char *note, const char *name) {
    for (size_t symbol = 0; symbol < image->symbol_count; symbol++) {
        if (ferry_is_joined(image->symbol_names + image->symbols[symbol].st_name, note, name)) {
            return true;
        }
    }
    return false;
}

bool ferry_read_constant(void *value, size_t bytes, const ferry_image *image, const char *first,
                         const char *second) {
    for (const Elf64_Sym *each = image->symbols; each < image->symbols + image->symbol_count;
         each++) {
        if (each->st_size == bytes &&
            ferry_is_joined(image->symbol_names + each->st_name, first, second) &&
            each->st_shndx < image->section_count &&
            image->sections[each->st_shndx].sh_type == SHT_PROGBITS) {
            const Elf64_Shdr *section = &image->sections[each->st_shndx];
            memcpy(value, image->file + section->sh_offset + (each->st_value - section->sh_addr),
                   bytes);
            return true;
        }
    }
    return false;
}
