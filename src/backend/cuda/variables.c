/* The loader gives a variable its address, so any use of one leaves a relocation. Following those
 * from a kernel, through the functions and tables that it names, finds all that it can touch. */
#include "backend/cuda/variables.h"
#include "backend/image.h"
#include "core/region_facts.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct search {
    ferry_image image;
    bool *reached;   /* for each symbol */
    size_t *pending; /* reached, and not yet looked into */
    size_t pending_count;
} search;

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void reach(search *in, size_t symbol) {
    if (symbol < in->image.symbol_count && !in->reached[symbol]) {
        in->reached[symbol] = true;
        in->pending[in->pending_count++] = symbol;
    }
}

/* Reaches what the bytes [begin, begin + size) of a section refer to. */
static void follow(search *in, size_t target, uint64_t begin, uint64_t size) {
    for (const Elf64_Shdr *table = in->image.sections;
         table < in->image.sections + in->image.section_count; table++) {
        if ((table->sh_type != SHT_REL && table->sh_type != SHT_RELA) || table->sh_info != target) {
            continue;
        }
        size_t step = table->sh_type == SHT_REL ? sizeof(Elf64_Rel) : sizeof(Elf64_Rela);
        for (size_t at = 0; at + step <= table->sh_size; at += step) {
            Elf64_Rel relocation;
            memcpy(&relocation, in->image.file + table->sh_offset + at, sizeof relocation);
            if (relocation.r_offset - begin < size) {
                reach(in, ELF64_R_SYM(relocation.r_info));
            }
        }
    }
}

/* Constant memory is addressed without relocations, so every kernel counts as using all of it. */
static bool reach_roots(search *in, const char *kernel) {
    bool found = false;
    for (size_t symbol = 0; symbol < in->image.symbol_count; symbol++) {
        const Elf64_Sym *each = &in->image.symbols[symbol];
        bool is_kernel = strcmp(in->image.symbol_names + each->st_name, kernel) == 0;
        bool is_constant =
            ELF64_ST_TYPE(each->st_info) != STT_SECTION &&
            starts_with(ferry_section_name(&in->image, each->st_shndx), ".nv.constant") &&
            !starts_with(ferry_section_name(&in->image, each->st_shndx), ".nv.constant0");
        if (is_kernel || is_constant) {
            reach(in, symbol);
        }
        found |= is_kernel;
    }
    for (size_t section = 0; section < in->image.section_count; section++) {
        if (starts_with(ferry_section_name(&in->image, section), ".nv.constant")) {
            follow(in, section, 0, UINT64_MAX);
        }
    }
    return found;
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

static bool ends_with(const char *text, const char *suffix) {
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

/* Whether a symbol only describes a kernel or the device to OpenMP's device runtime. */
static bool is_runtime_description(const char *symbol) {
    const char *of_a_region = "__omp_offloading_";
    return strcmp(symbol, ferry_environment_symbol) == 0 ||
           (strncmp(symbol, of_a_region, strlen(of_a_region)) == 0 &&
            (ends_with(symbol, "_kernel_environment") ||
             ends_with(symbol, "_dynamic_environment")));
}

static const char *first_variable(search *in, bool has_pointers) {
    while (in->pending_count > 0) {
        const Elf64_Sym *symbol = &in->image.symbols[in->pending[--in->pending_count]];
        const char *name = in->image.symbol_names + symbol->st_name;
        const char *section = ferry_section_name(&in->image, symbol->st_shndx);
        if (starts_with(section, ".text")) {
            follow(in, symbol->st_shndx, 0, UINT64_MAX);
        } else if (has_pointers && starts_with(name, FERRY_VARIABLE_POINTER_PREFIX)) {
            continue;
        } else if (starts_with(name, FERRY_VARIABLE_POINTER_PREFIX) ||
                   is_compilers_constant(name) || is_runtime_description(name)) {
            follow(in, symbol->st_shndx, symbol->st_value, symbol->st_size);
        } else if (starts_with(section, ".nv.global") || starts_with(section, ".nv.constant")) {
            if (!ferry_image_has_note(&in->image, "ferry_constant_", name)) {
                return name;
            }
            follow(in, symbol->st_shndx, symbol->st_value, symbol->st_size);
        }
    }
    return NULL;
}

ferry_search_result ferry_search_for_variable(const char **variable, const void *image,
                                              size_t bytes, const char *kernel, bool has_pointers) {
    search in = {0};
    *variable = NULL;
    if (!ferry_open_image(&in.image, image, bytes)) {
        return ferry_image_not_understood;
    }
    in.reached = calloc(in.image.symbol_count, sizeof *in.reached);
    in.pending = calloc(in.image.symbol_count, sizeof *in.pending);
    ferry_search_result result = ferry_image_not_understood;
    if (in.reached == NULL || in.pending == NULL) {
        result = ferry_search_lacks_memory;
    } else if (reach_roots(&in, kernel)) {
        *variable = first_variable(&in, has_pointers);
        result = *variable != NULL ? ferry_may_use_variable : ferry_uses_no_variable;
    }
    free(in.reached);
    free(in.pending);
    return result;
}
