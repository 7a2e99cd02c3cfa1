/* Launches and copies, on a stream or as the nodes of a graph. */
#include "backend/cuda/parts.h"
#include "backend/gpu_args.h"
#include "base/settings.h"

enum { max_pitch = INT32_MAX, max_blocks_yz = 65535, max_threads_z = 64 };

#define ADD_NODE(own, function, ...)                                                               \
    __extension__({                                                                                \
        CUgraphNode before = (own)->last_node;                                                     \
        ferry_cuda_error_of(                                                                       \
            IN_CONTEXT((own)->base.device, function(&(own)->last_node, (own)->graph, &before,      \
                                                    before != NULL, __VA_ARGS__)));                \
    })

/* Whether the launch can have the piece's own three dimensions. A kernel that has shared memory may
 * be using OpenMP's device runtime, which knows only the first. */
static bool keeps_its_shape(const ferry_gpu_launch *launch) {
    const ferry_detail_grid *grid = launch->grid;
    return !launch->kernel->cooperative && launch->loaded->static_shared_bytes == 0 &&
           grid->y.tiles <= max_blocks_yz && grid->z.tiles <= max_blocks_yz &&
           grid->z.tile <= max_threads_z;
}

/* Warps that start at ids which are multiples of their width touch whole cache lines, whatever the
 * range's offset. That may be worth one more block in a long row. */
static int32_t align_warps(uint32_t *blocks, const ferry_detail_axis *x) {
    enum { warp_width = 32, long_row = 16 };
    uint32_t lead = (uint32_t)(x->first_id % warp_width);
    bool spills = x->extent + lead > x->tiles * x->tile;
    if (x->tile % warp_width != 0 || (spills && x->tiles < long_row)) {
        return 0;
    }
    *blocks += spills;
    return (int32_t)lead;
}

static const char *add_kernel(ferry_cuda_stream *own, const CUDA_KERNEL_NODE_PARAMS *node,
                              bool starts_early) {
#if CUDA_VERSION >= 12030
    CUgraphNode earlier = own->last_node;
    if (starts_early && earlier != NULL && earlier == own->last_kernel &&
        ferry_cuda_driver.cuGraphAddDependencies_v2 != NULL) {
        const CUgraphEdgeData edge = {.from_port = CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                                      .type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC};
        own->last_node = NULL;
        const char *error = ADD_NODE(own, cuGraphAddKernelNode, node);
        return error != NULL
                   ? error
                   : ferry_cuda_error_of(IN_CONTEXT(
                         own->base.device, cuGraphAddDependencies_v2(own->graph, &earlier,
                                                                     &own->last_node, &edge, 1)));
    }
#endif
    (void)starts_early;
    return ADD_NODE(own, cuGraphAddKernelNode, node);
}

static const char *launch_kernel(ferry_stream *stream, const ferry_loaded_kernel *loaded,
                                 bool starts_early, const uint32_t blocks[3],
                                 const uint32_t threads[3], uint32_t shared_bytes,
                                 const uint64_t *parameters, size_t bytes) {
    /* One block of parameters is quicker than a pointer to each. */
    void *options[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, (void *)parameters,
                       CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes, CU_LAUNCH_PARAM_END};
#define SHAPE                                                                                      \
    .gridDimX = blocks[0], .gridDimY = blocks[1], .gridDimZ = blocks[2], .blockDimX = threads[0],  \
    .blockDimY = threads[1], .blockDimZ = threads[2], .sharedMemBytes = shared_bytes
    ferry_cuda_stream *own = (ferry_cuda_stream *)stream;
    if (own->graph != NULL) {
        const CUDA_KERNEL_NODE_PARAMS node = {.func = loaded->function, SHAPE, .extra = options};
        const char *error = add_kernel(own, &node, starts_early);
        own->last_kernel = own->last_node;
        return error;
    }
    static const CUlaunchAttribute early = {
        .id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
        .value.programmaticStreamSerializationAllowed = 1};
    const CUlaunchConfig how = {SHAPE, .hStream = own->handle, .attrs = (CUlaunchAttribute *)&early,
                                .numAttrs = starts_early};
    return ferry_cuda_error_of(
        ISSUE_IN_CONTEXT(stream->device, cuLaunchKernelEx(&how, loaded->function, NULL, options)));
}

const char *ferry_cuda_issue_launch(ferry_stream *stream, const ferry_gpu_launch *launch) {
    const ferry_detail_grid *grid = launch->grid;
    uint32_t blocks[] = {grid->x.tiles, grid->y.tiles, grid->z.tiles};
    uint32_t threads[] = {grid->x.tile, grid->y.tile, grid->z.tile};
    int32_t lead = ferry_detail_folded;
    if (keeps_its_shape(launch)) {
        lead = align_warps(&blocks[0], &grid->x);
    } else {
        blocks[0] = ferry_blocks_of(grid);
        threads[0] = ferry_threads_of(grid);
        blocks[1] = blocks[2] = threads[1] = threads[2] = 1;
    }
    uint64_t parameters[ferry_max_parameter_words];
    size_t bytes = launch->loaded->parameter_words * sizeof *parameters;
    memset(parameters, 0, bytes);
    ferry_write_gpu_args(parameters + launch->loaded->first_args_word, launch, lead);

    bool starts_early =
        launch->loaded->may_start_early && (ferry_flags_of(launch) & ferry_detail_is_large) == 0;
    return launch_kernel(stream, launch->loaded, starts_early, blocks, threads,
                         launch->shared_bytes, parameters, bytes);
}

const char *ferry_cuda_launch_words(ferry_stream *stream, const ferry_word_launch *launch,
                                    const uint64_t *words) {
    return launch_kernel(stream, launch->loaded, launch->loaded->may_start_early,
                         (uint32_t[]){launch->blocks, 1, 1}, (uint32_t[]){launch->threads, 1, 1}, 0,
                         words, launch->word_count * sizeof *words);
}

/* The driver would block the caller, and read pageable memory out of queue order. */
static bool suits_a_stream(ferry_copy_side side, size_t count) {
    return (side.device->backend == &ferry_cuda_backend || side.pinned) &&
           (count == 1 || side.pitch <= max_pitch);
}

bool ferry_cuda_accepts_copy(const ferry_stream *stream, const ferry_strided_copy *copy) {
    const ferry_device *gpu = (copy->dst.pinned ? copy->src : copy->dst).device;
    return gpu == stream->device && copy->planes == 1 && suits_a_stream(copy->dst, copy->count) &&
           suits_a_stream(copy->src, copy->count) &&
           (copy->count == 1 || !ferry_settings_get()->copies_through_openmp);
}

/* The copy engine takes a fixed time for each run, and more for each page of the host's. A kernel
 * takes a fixed time for each word. The lengths of run are as measured on an H100. */
bool ferry_cuda_is_fast_at(const ferry_strided_copy *copy, size_t word_bytes) {
    enum { least_run = 2048, least_packed_run = 128 };
    if (!copy->dst.pinned && !copy->src.pinned) {
        return copy->dst.device != copy->src.device || (copy->run >= least_run && word_bytes == 1);
    }
    bool host_is_packed = (copy->dst.pinned ? copy->dst : copy->src).pitch == copy->run;
    return copy->run >= (host_is_packed ? least_packed_run : least_run);
}

const char *ferry_cuda_issue_copy(ferry_stream *stream, const char *call,
                                  const ferry_strided_copy *copy, bool takes_source) {
    (void)call, (void)takes_source;
    ferry_cuda_stream *own = (ferry_cuda_stream *)stream;
    const CUdeviceptr dst = (CUdeviceptr)copy->dst.pointer;
    const CUdeviceptr src = (CUdeviceptr)copy->src.pointer;
    bool is_flat = copy->count == 1;
    if (own->graph != NULL) {
        const CUDA_MEMCPY3D node = {.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                                    .srcDevice = src,
                                    .srcPitch = is_flat ? 0 : copy->src.pitch,
                                    .srcHeight = is_flat ? 0 : copy->count,
                                    .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                                    .dstDevice = dst,
                                    .dstPitch = is_flat ? 0 : copy->dst.pitch,
                                    .dstHeight = is_flat ? 0 : copy->count,
                                    .WidthInBytes = copy->run,
                                    .Height = copy->count,
                                    .Depth = 1};
        return ADD_NODE(own, cuGraphAddMemcpyNode, &node, context_of(stream->device)->native);
    }
    if (is_flat) {
        return ferry_cuda_error_of(
            ISSUE_IN_CONTEXT(stream->device, cuMemcpyAsync(dst, src, copy->run, own->handle)));
    }
    const CUDA_MEMCPY2D box = {.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                               .srcDevice = src,
                               .srcPitch = copy->src.pitch,
                               .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                               .dstDevice = dst,
                               .dstPitch = copy->dst.pitch,
                               .WidthInBytes = copy->run,
                               .Height = copy->count};
    return ferry_cuda_error_of(
        ISSUE_IN_CONTEXT(stream->device, cuMemcpy2DAsync(&box, own->handle)));
}
