#include "backend/image.h"

#include <stdalign.h>
#include <stdint.h>
#include <string.h>

bool ferry_is_gpu_image(const void *file, size_t bytes) {
    const Elf64_Ehdr *header = file;
    return bytes >= sizeof *header && (uintptr_t)file % alignof(Elf64_Ehdr) == 0 &&
           memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
           (header->e_machine == EM_CUDA || header->e_machine == EM_AMDGPU);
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

bool ferry_image_has_note(const ferry_image *image, const char *note, const char *name) {
    for (size_t symbol = 0; symbol < image->symbol_count; symbol++) {
        const char *each = image->symbol_names + image->symbols[symbol].st_name;
        if (strncmp(each, note, strlen(note)) == 0 && strcmp(each + strlen(note), name) == 0) {
            return true;
        }
    }
    return false;
}

bool ferry_read_constant(void *value, size_t bytes, const ferry_image *image, const char *name) {
    for (const Elf64_Sym *each = image->symbols; each < image->symbols + image->symbol_count;
         each++) {
        if (each->st_size == bytes && strcmp(image->symbol_names + each->st_name, name) == 0 &&
            each->st_shndx < image->section_count &&
            image->sections[each->st_shndx].sh_type == SHT_PROGBITS) {
            memcpy(value, image->file + image->sections[each->st_shndx].sh_offset + each->st_value,
                   bytes);
            return true;
        }
    }
    return false;
}
