/* The exchange in plain OpenMP and MPI. Buffers are made once, and a rank that is its own neighbour
 * copies on the device. */
#include "halo.h"

#include <omp.h>
#include <stdbool.h>
#include <stdlib.h>

void *llvm_omp_target_alloc_host(size_t size, int device_num);
void llvm_omp_target_free_host(void *device_ptr, int device_num);

struct openmp_exchange {
    halo_problem problem;
    openmp_way way;
    omp_allocator_handle_t allocator;
    int neighbours[6];
    /* Faces below this go to other ranks, since MPI_Dims_create() puts the most ranks first. */
    size_t remote;
    double *host, *device; /* six faces to send, then six to receive */
};

#pragma omp declare target
/* Element `i` of the layer at `level` along `dim`. */
static size_t in_layer(size_t n, size_t dim, size_t level, unsigned i) {
    size_t row = n + 2;
    size_t a = 1 + i % (unsigned)n;
    size_t b = 1 + i / (unsigned)n;
    if (dim == 0) {
        return level + row * (a + row * b);
    }
    return dim == 1 ? a + row * (level + row * b) : a + row * (b + row * level);
}
#pragma omp end declare target

static size_t face_size(const openmp_exchange *exchange) {
    return exchange->problem.n * exchange->problem.n;
}

static void pack(const openmp_exchange *exchange, double *buffer, size_t first, size_t end) {
    double *field = exchange->problem.field;
    size_t n = exchange->problem.n;
    size_t remote = exchange->remote;
    unsigned size = (unsigned)(n * n);
    unsigned from = (unsigned)first * size;
    unsigned to = (unsigned)end * size;
#pragma omp target teams distribute parallel for device(exchange->problem.omp_device)              \
    is_device_ptr(field, buffer)
    for (unsigned i = from; i < to; i++) {
        unsigned face = i / size;
        double value = field[in_layer(n, face / 2, face % 2 ? n : 1, i % size)];
        if (face < remote) {
            buffer[i] = value;
        } else {
            field[in_layer(n, face / 2, face % 2 ? 0 : n + 1, i % size)] = value;
        }
    }
}

static void unpack(const openmp_exchange *exchange, const double *buffer, size_t first,
                   size_t end) {
    double *field = exchange->problem.field;
    size_t n = exchange->problem.n;
    unsigned size = (unsigned)(n * n);
    unsigned from = (unsigned)first * size;
    unsigned to = (unsigned)end * size;
#pragma omp target teams distribute parallel for device(exchange->problem.omp_device)              \
    is_device_ptr(field, buffer)
    for (unsigned i = from; i < to; i++) {
        unsigned face = i / size;
        field[in_layer(n, face / 2, face % 2 ? n + 1 : 0, i % size)] = buffer[6 * size + i];
    }
}

/* As `target update` does. */
static void update(const openmp_exchange *exchange, size_t first, size_t end, bool to_device) {
    size_t face_bytes = face_size(exchange) * sizeof(double);
    size_t offset = (first + (to_device ? 6 : 0)) * face_bytes;
    int host = omp_get_initial_device();
    int device = exchange->problem.omp_device;
    if (exchange->device != exchange->host) {
        omp_target_memcpy(to_device ? exchange->device : exchange->host,
                          to_device ? exchange->host : exchange->device, (end - first) * face_bytes,
                          offset, offset, to_device ? device : host, to_device ? host : device);
    }
}

static void send_faces(const openmp_exchange *exchange, MPI_Request *sends, size_t first,
                       size_t end) {
    pack(exchange, exchange->device, first, end);
    end = end < exchange->remote ? end : exchange->remote;
    if (first < end) {
        update(exchange, first, end, false);
    }
    size_t size = face_size(exchange);
    for (size_t face = first; face < end; face++) {
        MPI_Isend(exchange->host + face * size, (int)size, MPI_DOUBLE, exchange->neighbours[face],
                  (int)face, exchange->problem.comm, &sends[face]);
    }
}

void openmp_run(openmp_exchange *exchange) {
    MPI_Request receives[6];
    MPI_Request sends[6];
    size_t size = face_size(exchange);
    size_t remote = exchange->remote;
    for (size_t face = 0; face < remote; face++) {
        MPI_Irecv(exchange->host + (6 + face) * size, (int)size, MPI_DOUBLE,
                  exchange->neighbours[face], (int)(face ^ 1), exchange->problem.comm,
                  &receives[face]);
    }
    bool one_by_one = exchange->way == OPENMP_EACH_FACE;
    for (size_t face = 0, step = one_by_one ? 1 : 6; face < 6; face += step) {
        send_faces(exchange, sends, face, face + step);
    }
    for (size_t face = 0, step = one_by_one ? 1 : remote; face < remote; face += step) {
        MPI_Waitall((int)step, &receives[face], MPI_STATUSES_IGNORE);
        update(exchange, face, face + step, true);
        unpack(exchange, exchange->device, face, face + step);
    }
    MPI_Waitall((int)remote, sends, MPI_STATUSES_IGNORE);
}

openmp_exchange *openmp_start(const halo_problem *problem, openmp_way way) {
    openmp_exchange *exchange = malloc(sizeof *exchange);
    if (exchange == NULL) {
        return NULL;
    }
    *exchange = (openmp_exchange){*problem, way, .allocator = omp_default_mem_alloc};
    int rank = 0;
    MPI_Comm_rank(problem->comm, &rank);
    for (int face = 0; face < 6; face += 2) {
        int *pair = &exchange->neighbours[face];
        MPI_Cart_shift(problem->comm, face / 2, 1, &pair[0], &pair[1]);
        exchange->remote += pair[0] != rank ? 2 : 0;
    }
    if (way == OPENMP_PINNED_TRAIT) {
        omp_alloctrait_t pinned = {omp_atk_pinned, omp_atv_true};
        /* On the host that is the default space, whose number differs between versions. */
        exchange->allocator = omp_init_allocator(omp_low_lat_mem_space, 1, &pinned);
    }
    size_t bytes = 12 * face_size(exchange) * sizeof(double);
    exchange->host = way >= OPENMP_LLVM_COPY
                         ? llvm_omp_target_alloc_host(bytes, problem->omp_device)
                         : omp_aligned_alloc(4096, bytes, exchange->allocator);
    exchange->device =
        way == OPENMP_LLVM_DIRECT ? exchange->host : omp_target_alloc(bytes, problem->omp_device);
    if (exchange->host == NULL || exchange->device == NULL) {
        openmp_finish(exchange);
        return NULL;
    }
    return exchange;
}

void openmp_finish(openmp_exchange *exchange) {
    int device = exchange->problem.omp_device;
    if (exchange->device != exchange->host) {
        omp_target_free(exchange->device, device);
    }
    if (exchange->way >= OPENMP_LLVM_COPY) {
        llvm_omp_target_free_host(exchange->host, device);
    } else {
        omp_free(exchange->host, exchange->allocator);
    }
    if (exchange->way == OPENMP_PINNED_TRAIT) {
        omp_destroy_allocator(exchange->allocator);
    }
    free(exchange);
}
