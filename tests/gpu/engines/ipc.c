/* Another process opens a block through CUDA IPC, in the way that a GPU-aware MPI does. */
#include "gpu/support/gpu.h"

#include <cuda.h>

enum {
    RESERVED_BYTES = 16 << 20,
    BLOCK_BYTES = 1 << 20,
    BLOCK_CELLS = BLOCK_BYTES / sizeof(uint32_t)
};
enum { SENT = 7, RETURNED = 8, UNTOUCHED = 9 };

#define SETTING "FERRY_TEST_IPC"

typedef struct shared_block {
    CUipcMemHandle handle;
    size_t offset;
} shared_block;

typedef struct export_job {
    const void *block;
    shared_block shared;
} export_job;

/* The stream's context is current in such a function. */
static void call_with_context(ferry_queue *queue, ferry_status (*function)(CUstream, void *),
                              void *argument) {
    expect_ok(ferry_enqueue_cuda(queue, function, argument, 0));
    expect_ok(ferry_queue_wait(queue));
}

static ferry_status export_block(CUstream stream, void *argument) {
    (void)stream;
    export_job *job = argument;
    CUdeviceptr base = 0;
    size_t bytes = 0;
    bool ok =
        DRIVER(cuMemGetAddressRange)(&base, &bytes, (CUdeviceptr)job->block) == CUDA_SUCCESS &&
        DRIVER(cuIpcGetMemHandle)(&job->shared.handle, base) == CUDA_SUCCESS;
    job->shared.offset = (CUdeviceptr)job->block - base;
    return ok ? FERRY_OK : FERRY_ERR_DEVICE;
}

typedef struct import_job {
    shared_block shared;
    uint32_t seen[BLOCK_CELLS];
} import_job;

static ferry_status read_and_overwrite(CUstream stream, void *argument) {
    import_job *job = argument;
    CUdeviceptr base = 0;
    if (DRIVER(cuIpcOpenMemHandle)(&base, job->shared.handle, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS) !=
        CUDA_SUCCESS) {
        return FERRY_ERR_DEVICE;
    }
    CUdeviceptr block = base + job->shared.offset;
    bool ok = DRIVER(cuMemcpyDtoHAsync)(job->seen, block, BLOCK_BYTES, stream) == CUDA_SUCCESS &&
              DRIVER(cuMemsetD32Async)(block, RETURNED, BLOCK_CELLS, stream) == CUDA_SUCCESS &&
              DRIVER(cuStreamSynchronize)(stream) == CUDA_SUCCESS;
    return DRIVER(cuIpcCloseMemHandle)(base) == CUDA_SUCCESS && ok ? FERRY_OK : FERRY_ERR_DEVICE;
}

/* It travels as two letters for each byte. */
static const char *setting_for(const shared_block *shared) {
    const unsigned char *bytes = (const unsigned char *)shared;
    char *setting = host_zeros(sizeof SETTING "=" + 2 * sizeof *shared);
    char *next = stpcpy(setting, SETTING "=");
    for (size_t i = 0; i < sizeof *shared; i++) {
        *next++ = (char)('a' + bytes[i] / 16);
        *next++ = (char)('a' + bytes[i] % 16);
    }
    return setting;
}

static void read_setting(shared_block *shared) {
    const char *text = expect_made(getenv(SETTING));
    assert_int_equal(strlen(text), 2 * sizeof *shared);
    for (size_t i = 0; i < sizeof *shared; i++) {
        ((unsigned char *)shared)[i] =
            (unsigned char)((text[2 * i] - 'a') * 16 + text[2 * i + 1] - 'a');
    }
}

CHILD_PROGRAM(opens_the_block) {
    static import_job job;
    read_setting(&job.shared);
    call_with_context(expect_made(ferry_device_queue(ferry_device_find(NULL))), read_and_overwrite,
                      &job);
    for (size_t i = 0; i < BLOCK_CELLS; i++) {
        assert_int_equal(job.seen[i], SENT);
    }
}

STREAM_TEST(another_process_opens_a_block_that_shares_its_reservation) {
    expect_ok(ferry_pool_trim(ferry_device_pool(device), 0));
    expect_ok(ferry_free(queue, expect_made(ferry_alloc(queue, RESERVED_BYTES, 1))));
    uint32_t *blocks[3];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const uint32_t value = i == 1 ? SENT : UNTOUCHED;
        blocks[i] = expect_made(ferry_alloc(queue, BLOCK_CELLS, sizeof value));
        expect_ok(ferry_fill(queue, blocks[i], &value, BLOCK_CELLS, sizeof value));
    }
    export_job job = {.block = blocks[1]};
    call_with_context(queue, export_block, &job);
    assert_in_range(job.shared.offset, BLOCK_BYTES, RESERVED_BYTES - BLOCK_BYTES);
    expect_child_passes_on(device, opens_the_block, setting_for(&job.shared));
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        expect_cells(queue, blocks[i], BLOCK_CELLS, i == 1 ? RETURNED : UNTOUCHED);
        expect_ok(ferry_free(queue, blocks[i]));
    }
}
