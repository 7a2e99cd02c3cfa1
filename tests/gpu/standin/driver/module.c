/* Modules, each with its own copy of an image's variables, and launches of their kernels. */
#include "parts.h"
#include "standin.h"

#include "backend/image.h"
#include "core/region_facts.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct symbol {
    char *name;
    void *variable; /* NULL for a function */
    size_t bytes, parameter_words;
} symbol;

struct CUmod_st {
    CUcontext context; /* NULL once it is unloaded */
    bool of_libomptarget;
    uint32_t architecture;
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
    size_t parameter_words;
    bool waits; /* for the kernel before it */
};

/* The image that has been translated is the one with the program's own regions. */
static bool has_regions(const ferry_image *image) {
    bool found = false;
    for (size_t i = 0; i < image->symbol_count; i++) {
        found |= strstr(image->symbol_names + image->symbols[i].st_name,
                        FERRY_REGION_FACTS_PREFIX) != NULL;
    }
    return found;
}

/* A kernel has a section of attributes, one of which is the size of its parameters. */
static size_t parameter_words_of(const ferry_image *image, const Elf64_Sym *kernel) {
    enum { HAS_PAYLOAD = 4, PARAMETER_BYTES = 0x19 };
    for (size_t i = 0; i < image->section_count; i++) {
        const Elf64_Shdr *info = &image->sections[i];
        bool is_own =
            info->sh_info == kernel->st_shndx && strstr(ferry_section_name(image, i), ".nv.info.");
        struct {
            uint8_t format, kind;
            uint16_t value;
        } attribute;
        for (size_t at = 0; is_own && at < info->sh_size; at += sizeof attribute) {
            memcpy(&attribute, image->file + info->sh_offset + at, sizeof attribute);
            if (attribute.kind == PARAMETER_BYTES) {
                return attribute.value / sizeof(uint64_t);
            }
            at += attribute.format == HAS_PAYLOAD ? attribute.value : 0;
        }
    }
    return 0;
}

/* Without a translation, variables start as zeros, whatever the image says. */
static void read_symbols(CUmodule module, const ferry_image *image) {
    module->symbol_count = image->symbol_count;
    module->symbols = new_zeros(module->symbol_count * sizeof *module->symbols);
    module->translation = has_regions(image) ? load_translation() : NULL;
    for (size_t i = 0; i < module->symbol_count; i++) {
        const Elf64_Sym *entry = &image->symbols[i];
        symbol *own = &module->symbols[i];
        *own = (symbol){strdup(image->symbol_names + entry->st_name), NULL, entry->st_size, 0};
        if (ELF64_ST_TYPE(entry->st_info) == STT_FUNC) {
            own->parameter_words = parameter_words_of(image, entry);
        } else if (ELF64_ST_TYPE(entry->st_info) == STT_OBJECT && own->bytes > 0) {
            void *translated = module->translation ? dlsym(module->translation, own->name) : NULL;
            own->variable = translated ? adopt(translated, own->bytes)
                                       : memset(allocate(own->bytes), 0, own->bytes);
        }
    }
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    ENTER();
    const Elf64_Ehdr *header = image;
    ferry_image opened;
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_machine != EM_CUDA ||
        !ferry_open_image(&opened, image, SIZE_MAX)) {
        return CUDA_ERROR_INVALID_IMAGE;
    }
    if (!ferry_runs_on(ferry_architecture_of(image),
                       architecture_of(device_of(current_context())))) {
        return CUDA_ERROR_NO_BINARY_FOR_GPU;
    }
    if (!has_room(1)) {
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    *module = new_zeros(sizeof **module);
    (*module)->context = current_context();
    (*module)->architecture = ferry_architecture_of(image);
    read_symbols(*module, &opened);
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
    char note[4096];
    (void)snprintf(note, sizeof note, FERRY_WAITS_PREFIX "%s", name);
    *function = new_zeros(sizeof **function);
    **function = (struct CUfunc_st){module,
                                    found,
                                    module->translation ? dlsym(module->translation, name) : NULL,
                                    strstr(name, FERRY_REGION_COPY_PREFIX) == name,
                                    SHARED_BYTES - found->static_shared_bytes,
                                    find_symbol(module, name)->parameter_words,
                                    find_symbol(module, note) != NULL};
    return CUDA_SUCCESS;
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *bytes) {
    *bytes = sizeof(uint64_t);
    *offset = index * *bytes;
    return index < function->parameter_words ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    ENTER();
    if (attribute == CU_FUNC_ATTRIBUTE_NUM_REGS) {
        *value = 32;
        return CUDA_SUCCESS;
    }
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
    call.architecture = function->module->architecture;
    size_t bytes = function->parameter_words * sizeof *call.words;
    require(bytes <= sizeof call.words, "fewer parameters");
    if (parameters) {
        for (size_t i = 0; i < function->parameter_words; i++) {
            memcpy(&call.words[i], parameters[i], sizeof *call.words);
        }
    } else {
        require(extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER &&
                    extra[2] == CU_LAUNCH_PARAM_BUFFER_SIZE && *(size_t *)extra[3] == bytes,
                "a block of the kernel's own parameters");
        memcpy(call.words, extra[1], bytes);
    }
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

CUresult cuLaunchKernelEx(const CUlaunchConfig *how, CUfunction function, void **parameters,
                          void **extra) {
    for (const CUlaunchAttribute *each = how->attrs; each < how->attrs + how->numAttrs; each++) {
        if (each->id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION) {
            require(function->waits, "an early start only for a kernel that waits");
            (void)log_call(STANDIN_EARLY_START);
        }
    }
    return cuLaunchKernel(function, how->gridDimX, how->gridDimY, how->gridDimZ, how->blockDimX,
                          how->blockDimY, how->blockDimZ, how->sharedMemBytes, how->hStream,
                          parameters, extra);
}

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *before,
                              size_t count, const CUDA_KERNEL_NODE_PARAMS *kernel) {
    ENTER();
    const kernel_call call = {.grid = {kernel->gridDimX, kernel->gridDimY, kernel->gridDimZ},
                              .block = {kernel->blockDimX, kernel->blockDimY, kernel->blockDimZ}};
    CUstream nodes =
        next_node(node, graph, before, count, kernel->func->waits ? WAITING_KERNEL : OTHER_KERNEL);
    return launch(kernel->func, call, kernel->sharedMemBytes, nodes, kernel->kernelParams,
                  kernel->extra);
}
