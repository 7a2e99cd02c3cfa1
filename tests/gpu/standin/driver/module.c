/* Modules, each with its own copy of an image's variables, and launches of their kernels. */
#include "parts.h"
#include "standin.h"

#include "core/region_facts.h"

#include <dlfcn.h>
#include <elf.h>
#include <stdlib.h>
#include <string.h>

typedef struct symbol {
    char *name;
    void *variable; /* NULL for a function */
    size_t bytes;
} symbol;

struct CUmod_st {
    CUcontext context; /* NULL once it is unloaded */
    bool of_libomptarget;
    void *translation;
    symbol *symbols;
    size_t symbol_count;
};

struct CUfunc_st {
    CUmodule module;
    const imitation *imitation;
    void *translated;
    bool is_copy;
    int max_dynamic_shared_bytes;
};

/* The image that has been translated is the one with the program's own regions. */
static bool has_regions(const char *names, const Elf64_Sym *entries, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= strstr(names + entries[i].st_name, FERRY_REGION_FACTS_PREFIX) != NULL;
    }
    return found;
}

/* Without a translation, variables start as zeros, whatever the image says. */
static void read_symbols(CUmodule module, const char *file, const Elf64_Shdr *sections,
                         const Elf64_Shdr *table) {
    const Elf64_Sym *entries = (const void *)(file + table->sh_offset);
    module->symbol_count = table->sh_size / sizeof *entries;
    module->symbols = new_zeros(module->symbol_count * sizeof *module->symbols);
    const char *names = file + sections[table->sh_link].sh_offset;
    module->translation =
        has_regions(names, entries, module->symbol_count) ? load_translation() : NULL;
    for (size_t i = 0; i < module->symbol_count; i++) {
        symbol *own = &module->symbols[i];
        *own = (symbol){strdup(names + entries[i].st_name), NULL, entries[i].st_size};
        if (ELF64_ST_TYPE(entries[i].st_info) == STT_OBJECT && own->bytes > 0) {
            void *translated = module->translation ? dlsym(module->translation, own->name) : NULL;
            own->variable = translated ? adopt(translated, own->bytes)
                                       : memset(allocate(own->bytes), 0, own->bytes);
        }
    }
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    ENTER();
    const Elf64_Ehdr *header = image;
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_machine != EM_CUDA) {
        return CUDA_ERROR_INVALID_IMAGE;
    }
    if (!has_room(1)) {
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    *module = new_zeros(sizeof **module);
    (*module)->context = current_context();
    const Elf64_Shdr *sections = (const void *)((const char *)image + header->e_shoff);
    for (size_t i = 0; i < header->e_shnum; i++) {
        if (sections[i].sh_type == SHT_SYMTAB) {
            read_symbols(*module, image, sections, &sections[i]);
        }
    }
    return CUDA_SUCCESS;
}

/* Of the two, only libomptarget loads in this way. */
CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned option_count,
                            CUjit_option *options, void **values) {
    require(option_count == 0 && !options && !values, "a module without options");
    CUresult result = cuModuleLoadData(module, image);
    if (result == CUDA_SUCCESS) {
        (*module)->of_libomptarget = true;
    }
    return result;
}

CUresult cuModuleUnload(CUmodule module) {
    ENTER();
    module->context = NULL;
    return CUDA_SUCCESS;
}

static const symbol *find_symbol(CUmodule module, const char *name) {
    for (size_t i = 0; i < module->symbol_count; i++) {
        if (strcmp(module->symbols[i].name, name) == 0) {
            return &module->symbols[i];
        }
    }
    return NULL;
}

CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name) {
    ENTER();
    const symbol *found = find_symbol(module, name);
    if (!found || !found->variable) {
        return CUDA_ERROR_NOT_FOUND;
    }
    *address = (CUdeviceptr)found->variable;
    *bytes = found->bytes;
    return CUDA_SUCCESS;
}

void *module_variable(CUmodule module, const char *name) {
    const symbol *found = find_symbol(module, name);
    return found ? found->variable : NULL;
}

void *translation_of(CUmodule module) {
    return module->translation;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    ENTER();
    if (!find_symbol(module, name)) {
        return CUDA_ERROR_NOT_FOUND;
    }
    const imitation *found = imitation_of(name);
    *function = new_zeros(sizeof **function);
    **function = (struct CUfunc_st){
        module, found, module->translation ? dlsym(module->translation, name) : NULL,
        strstr(name, FERRY_REGION_COPY_PREFIX) == name, SHARED_BYTES - found->static_shared_bytes};
    return CUDA_SUCCESS;
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    ENTER();
    bool of_threads = attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
    require(of_threads || attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, "a known attribute");
    *value = of_threads ? 1024 : function->imitation->static_shared_bytes;
    return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    ENTER();
    if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES ||
        value + function->imitation->static_shared_bytes > SHARED_BYTES_ON_REQUEST) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    function->max_dynamic_shared_bytes = value;
    return CUDA_SUCCESS;
}

static CUresult launch(CUfunction function, kernel_call call, unsigned shared_bytes,
                       CUstream stream, void **parameters, void **extra) {
    size_t threads = (size_t)call.block[0] * call.block[1] * call.block[2];
    call.threads = threads * call.grid[0] * call.grid[1] * call.grid[2];
    call.module = function->module;
    call.translated = function->translated;
    call.is_copy = function->is_copy;
    require(!parameters && extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER &&
                extra[2] == CU_LAUNCH_PARAM_BUFFER_SIZE && *(size_t *)extra[3] <= sizeof call.words,
            "parameters in one block");
    memcpy(call.words, extra[1], *(size_t *)extra[3]);
    if (call.module->context != context_of(stream)) {
        return CUDA_ERROR_INVALID_HANDLE;
    }
    if (call.threads == 0 || threads > 1024 ||
        shared_bytes > (unsigned)function->max_dynamic_shared_bytes) {
        return CUDA_ERROR_INVALID_VALUE;
    }
    if (call.module->of_libomptarget) {
        (void)log_call(STANDIN_RUNTIME_LAUNCH);
    }
    submit(stream, call.translated ? run_translation : function->imitation->run, &call,
           sizeof call);
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void **parameters, void **extra) {
    ENTER_IN(context_of(stream));
    const kernel_call call = {.grid = {grid_x, grid_y, grid_z},
                              .block = {block_x, block_y, block_z}};
    return launch(function, call, shared_bytes, stream, parameters, extra);
}

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *before,
                              size_t count, const CUDA_KERNEL_NODE_PARAMS *kernel) {
    ENTER();
    const kernel_call call = {.grid = {kernel->gridDimX, kernel->gridDimY, kernel->gridDimZ},
                              .block = {kernel->blockDimX, kernel->blockDimY, kernel->blockDimZ}};
    return launch(kernel->func, call, kernel->sharedMemBytes, next_node(node, graph, before, count),
                  kernel->kernelParams, kernel->extra);
}
