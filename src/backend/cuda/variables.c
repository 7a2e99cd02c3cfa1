/* The loader gives a variable its address, so any use of one leaves a relocation. Following those
 * from a kernel, through the functions and tables that it names, finds all that it can touch. */
#include "backend/cuda/variables.h"

#include "launch/abi.h"

#include <elf.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

typedef struct search {
    const char *file;
    const Elf64_Shdr *sections;
    const Elf64_Sym *symbols;
    size_t section_count, symbol_count;
    const char *section_names, *symbol_names;
    bool *reached;   /* for each symbol */
    size_t *pending; /* reached, and not yet looked into */
    size_t pending_count;
} search;

bool ferry_is_nvidia_image(const void *image, size_t bytes) {
    const Elf64_Ehdr *header = image;
    return bytes >= sizeof *header && (uintptr_t)image % alignof(Elf64_Ehdr) == 0 &&
           memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 && header->e_machine == EM_CUDA;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *section_name(const search *in, size_t section) {
    return section < in->section_count ? in->section_names + in->sections[section].sh_name : "";
}

static bool open_image(search *in, const void *image, size_t bytes) {
    const Elf64_Ehdr *header = image;
    if (header->e_shstrndx >= header->e_shnum ||
        header->e_shoff + (header->e_shnum * sizeof(Elf64_Shdr)) > bytes) {
        return false;
    }
    in->file = image;
    in->sections = (const void *)(in->file + header->e_shoff);
    in->section_count = header->e_shnum;
    in->section_names = in->file + in->sections[header->e_shstrndx].sh_offset;
    for (const Elf64_Shdr *section = in->sections; section < in->sections + in->section_count;
         section++) {
        if (section->sh_type == SHT_SYMTAB) {
            in->symbols = (const void *)(in->file + section->sh_offset);
            in->symbol_count = section->sh_size / sizeof *in->symbols;
            in->symbol_names = in->file + in->sections[section->sh_link].sh_offset;
        }
    }
    return in->symbol_count > 0;
}

static void reach(search *in, size_t symbol) {
    if (symbol < in->symbol_count && !in->reached[symbol]) {
        in->reached[symbol] = true;
        in->pending[in->pending_count++] = symbol;
    }
}

/* Reaches what the bytes [begin, begin + size) of a section refer to. */
static void follow(search *in, size_t target, uint64_t begin, uint64_t size) {
    for (const Elf64_Shdr *table = in->sections; table < in->sections + in->section_count;
         table++) {
        if ((table->sh_type != SHT_REL && table->sh_type != SHT_RELA) || table->sh_info != target) {
            continue;
        }
        size_t step = table->sh_type == SHT_REL ? sizeof(Elf64_Rel) : sizeof(Elf64_Rela);
        for (size_t at = 0; at + step <= table->sh_size; at += step) {
            Elf64_Rel relocation;
            memcpy(&relocation, in->file + table->sh_offset + at, sizeof relocation);
            if (relocation.r_offset - begin < size) {
                reach(in, ELF64_R_SYM(relocation.r_info));
            }
        }
    }
}

/* Constant memory is addressed without relocations, so every kernel counts as using all of it. */
static bool reach_roots(search *in, const char *kernel) {
    bool found = false;
    for (size_t symbol = 0; symbol < in->symbol_count; symbol++) {
        const Elf64_Sym *each = &in->symbols[symbol];
        bool is_kernel = strcmp(in->symbol_names + each->st_name, kernel) == 0;
        bool is_constant = ELF64_ST_TYPE(each->st_info) != STT_SECTION &&
                           starts_with(section_name(in, each->st_shndx), ".nv.constant") &&
                           !starts_with(section_name(in, each->st_shndx), ".nv.constant0");
        if (is_kernel || is_constant) {
            reach(in, symbol);
        }
        found |= is_kernel;
    }
    for (size_t section = 0; section < in->section_count; section++) {
        if (starts_with(section_name(in, section), ".nv.constant")) {
            follow(in, section, 0, UINT64_MAX);
        }
    }
    return found;
}

/* The plugin of offload/nvptx notes a fact about `name` as a symbol that starts with `note`. */
static bool has_note(const search *in, const char *note, const char *name) {
    for (size_t symbol = 0; symbol < in->symbol_count; symbol++) {
        const char *each = in->symbol_names + in->symbols[symbol].st_name;
        if (starts_with(each, note) && strcmp(each + strlen(note), name) == 0) {
            return true;
        }
    }
    return false;
}

bool ferry_kernel_calls_pointers(const void *image, size_t bytes, const char *kernel) {
    search in = {0};
    return open_image(&in, image, bytes) && has_note(&in, "ferry_calls_pointers_", kernel);
}

/* ELF does not say what is constant, but the compiler's own constants have telling names, and the
 * plugin gives one to each `static const`. */
static bool is_compilers_constant(const char *name) {
    static const char *const prefixes[] = {"__cudart_",
                                           "_$_str",
                                           "__const_$_",
                                           "anon_$_",
                                           "switch_$_table",
                                           "__func___$_",
                                           "__PRETTY_FUNCTION___$_"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (starts_with(name, prefixes[i])) {
            return true;
        }
    }
    const char *initialiser = "constinit";
    return starts_with(name, initialiser) &&
           name[strlen(initialiser) + strspn(name + strlen(initialiser), "0123456789_$")] == '\0';
}

static const char *first_variable(search *in) {
    while (in->pending_count > 0) {
        const Elf64_Sym *symbol = &in->symbols[in->pending[--in->pending_count]];
        const char *name = in->symbol_names + symbol->st_name;
        const char *section = section_name(in, symbol->st_shndx);
        if (starts_with(section, ".text")) {
            follow(in, symbol->st_shndx, 0, UINT64_MAX);
        } else if (is_compilers_constant(name) || ferry_is_runtime_description(name)) {
            follow(in, symbol->st_shndx, symbol->st_value, symbol->st_size);
        } else if (starts_with(section, ".nv.global") || starts_with(section, ".nv.constant")) {
            if (!has_note(in, "ferry_constant_", name)) {
                return name;
            }
            follow(in, symbol->st_shndx, symbol->st_value, symbol->st_size);
        }
    }
    return NULL;
}

ferry_search_result ferry_search_for_variable(const char **variable, const void *image,
                                              size_t bytes, const char *kernel) {
    search in = {0};
    *variable = NULL;
    if (!open_image(&in, image, bytes)) {
        return ferry_image_not_understood;
    }
    in.reached = calloc(in.symbol_count, sizeof *in.reached);
    in.pending = calloc(in.symbol_count, sizeof *in.pending);
    ferry_search_result result = ferry_image_not_understood;
    if (in.reached == NULL || in.pending == NULL) {
        result = ferry_search_lacks_memory;
    } else if (reach_roots(&in, kernel)) {
        *variable = first_variable(&in);
        result = *variable != NULL ? ferry_may_use_variable : ferry_uses_no_variable;
    }
    free(in.reached);
    free(in.pending);
    return result;
}
