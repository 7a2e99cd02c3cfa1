/* Memory for cases, and the random data that they share. */
#include "harness.h"

#include <ferry/copy.h>
#include <ferry/memory.h>

#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* A build without offload targets neither links nor calls these. */
#pragma weak omp_target_associate_ptr
#pragma weak omp_target_disassociate_ptr

struct bench_block {
    void *host, *device;
    bool mapped;
    ferry_queue *queue;
    bench_block *next;
};

struct bench_series {
    bench_type type;
    unsigned number;
    size_t count;
    void *host, *device;
    bench_series *next;
};

void *bench_allocate(size_t count, size_t elem_size) {
    void *memory = calloc(count == 0 ? 1 : count, elem_size);
    if (memory == NULL) {
        bench_fail("the host has no room for %zu elements of %zu bytes", count, elem_size);
    }
    return memory;
}

static void *allocate_on_device(const bench_session *session, size_t count, size_t elem_size) {
    void *memory = ferry_alloc(session->queue, count, elem_size);
    /* Peers use the memory outside the queue's order. */
    bench_require(memory == NULL ? ferry_last_status() : ferry_queue_wait(session->queue));
    return memory;
}

static bench_block *add_block(bench_session *session) {
    bench_block *block = bench_allocate(1, sizeof *block);
    block->next = session->blocks;
    session->blocks = block;
    return block;
}

void *bench_host_array(bench_session *session, size_t count, size_t elem_size) {
    const size_t piece = BENCH_POW2(21);
    char *array = bench_allocate(count, elem_size);
    size_t bytes = count * elem_size;
#pragma omp parallel for
    for (size_t at = 0; at < bytes; at += piece) {
        memset(array + at, BENCH_UNWRITTEN, bytes - at < piece ? bytes - at : piece);
    }
    add_block(session)->host = array;
    return array;
}

void *bench_device_array(bench_session *session, size_t count, size_t elem_size) {
    void *array = allocate_on_device(session, count, elem_size);
    add_block(session)->device = array;
    return array;
}

void *bench_pinned_array(bench_session *session, size_t count, size_t elem_size) {
    void *array = ferry_alloc_pinned(session->queue, count, elem_size);
    bench_require(array == NULL ? ferry_last_status() : ferry_queue_wait(session->queue));
    add_block(session)->device = array;
    return array;
}

void *bench_map(bench_session *session, const void *device, size_t bytes) {
    if (session->properties.kind == FERRY_DEVICE_HOST) {
        return (void *)device;
    }
    bench_block *block = add_block(session);
    block->host = bench_allocate(bytes, 1);
    block->mapped = true;
    if (omp_target_associate_ptr(block->host, device, bytes, 0, session->omp_device) != 0) {
        bench_fail("OpenMP cannot map %zu bytes", bytes);
    }
    return block->host;
}

ferry_queue *bench_queue(bench_session *session, unsigned flags) {
    ferry_queue *queue = ferry_queue_create(ferry_queue_device(session->queue), flags);
    bench_require(queue == NULL ? ferry_last_status() : FERRY_OK);
    add_block(session)->queue = queue;
    return queue;
}

void bench_copy(bench_session *session, void *dst, const void *src, size_t bytes) {
    bench_require(ferry_copy(session->queue, dst, src, bytes));
    bench_require(ferry_queue_wait(session->queue));
}

void *bench_upload(bench_session *session, const void *source, size_t count, size_t elem_size) {
    void *array = bench_device_array(session, count, elem_size);
    bench_copy(session, array, source, count * elem_size);
    return array;
}

/* SplitMix64, which can start anywhere in its sequence, so threads need share nothing. */
static uint64_t random_bits(uint64_t position) {
    uint64_t bits = (position + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

static void generate(bench_type type, void *array, size_t count, uint64_t first) {
#pragma omp parallel for
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = random_bits(first + i);
        switch (type) {
        case BENCH_F32:
            ((float *)array)[i] = (float)(bits >> 40) * 0x1p-23f - 1;
            break;
        case BENCH_F64:
            ((double *)array)[i] = (double)(bits >> 11) * 0x1p-52 - 1;
            break;
        case BENCH_I32:
            ((int32_t *)array)[i] = (int32_t)(bits % 2001) - 1000;
            break;
        case BENCH_U32:
            ((uint32_t *)array)[i] = (uint32_t)bits;
            break;
        case BENCH_U64:
            ((uint64_t *)array)[i] = bits;
            break;
        }
    }
}

bench_input bench_random(bench_session *session, bench_type type, size_t count, unsigned series) {
    for (const bench_series *kept = session->series; kept != NULL; kept = kept->next) {
        if (kept->type == type && kept->number == series && kept->count >= count) {
            return (bench_input){kept->host, kept->device};
        }
    }
    size_t elem_size = bench_type_size(type);
    bench_series *made = bench_allocate(1, sizeof *made);
    *made = (bench_series){.type = type,
                           .number = series,
                           .count = count,
                           .host = bench_allocate(count, elem_size),
                           .device = allocate_on_device(session, count, elem_size),
                           .next = session->series};
    session->series = made;
    generate(type, made->host, count, (uint64_t)series << 48);
    bench_copy(session, made->device, made->host, count * elem_size);
    return (bench_input){made->host, made->device};
}

bench_input bench_whole_floats(bench_session *session, size_t count, unsigned limit,
                               unsigned series) {
    float *host = bench_host_array(session, count, sizeof *host);
#pragma omp parallel for
    for (size_t i = 0; i < count; i++) {
        uint64_t below_limit = (random_bits(((uint64_t)series << 48) + i) >> 32) * limit >> 32;
        host[i] = (float)(2 * below_limit + 1) - (float)limit;
    }
    return (bench_input){host, bench_upload(session, host, count, sizeof *host)};
}

void bench_free_case_memory(bench_session *session) {
    while (session->blocks != NULL) {
        bench_block *block = session->blocks;
        session->blocks = block->next;
        bench_require(ferry_queue_destroy(block->queue));
        if (block->mapped && omp_target_disassociate_ptr(block->host, session->omp_device) != 0) {
            bench_fail("OpenMP cannot unmap an array");
        }
        bench_require(ferry_free(session->queue, block->device));
        free(block->host);
        free(block);
    }
    bench_require(ferry_queue_wait(session->queue));
}

void bench_free_shared_memory(bench_session *session) {
    while (session->series != NULL) {
        bench_series *series = session->series;
        session->series = series->next;
        bench_require(ferry_free(session->queue, series->device));
        free(series->host);
        free(series);
    }
    bench_require(ferry_free(session->queue, session->staging));
    session->staging = NULL;
}
