/* The exchange of the six faces of a periodic block of doubles, with a halo of depth 1. */
#ifndef BENCH_MPI_HALO_H
#define BENCH_MPI_HALO_H

#include <mpi.h>
#include <stddef.h>

typedef struct halo_problem {
    MPI_Comm comm;
    int omp_device;
    size_t n;      /* on each side of the interior */
    double *field; /* (n + 2)^3 elements of device memory */
} halo_problem;

typedef enum openmp_way {
    OPENMP_EACH_FACE,    /* a region and an update for each face, which is sent as it is ready */
    OPENMP_ALL_FACES,    /* one region and one update for all */
    OPENMP_PINNED_TRAIT, /* the same, from an allocator with the `pinned` trait */
    /* These take memory from llvm_omp_target_alloc_host(), which is not standard OpenMP. */
    OPENMP_LLVM_COPY,   /* copies it */
    OPENMP_LLVM_DIRECT, /* packs straight into it */
    OPENMP_WAYS
} openmp_way;

typedef struct openmp_exchange openmp_exchange;

/* Returns NULL if the OpenMP runtime cannot allocate that way's memory. */
openmp_exchange *openmp_start(const halo_problem *problem, openmp_way way);
void openmp_run(openmp_exchange *exchange);
void openmp_finish(openmp_exchange *exchange);

#endif
