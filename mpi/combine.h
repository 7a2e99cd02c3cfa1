/* An all-reduce or a scan of host memory in which the ranks also learn of each other's failures. */
#ifndef FERRY_MPI_COMBINE_H
#define FERRY_MPI_COMBINE_H

#include "comm.h"

typedef struct ferry_mpi_reduction {
    size_t n;
    ferry_detail_type type;
    ferry_op op;
    bool is_exact; /* the elements are the words of accumulators; the same on all ranks */
    bool is_scan;  /* a rank gets the result of those below it */
} ferry_mpi_reduction;

/* The word-by-word sums of `count` accumulators. */
static inline ferry_mpi_reduction ferry_mpi_exact_sums(size_t count) {
    return (ferry_mpi_reduction){count * FERRY_EXACT_WORDS, ferry_detail_type_i64, FERRY_SUM,
                                 .is_exact = true};
}

/* Collective. Reduces `values` in place, unless the `status` of any rank is a failure, whose
 * message must be that thread's last. */
ferry_status ferry_mpi_combine(const char *call, MPI_Comm comm, ferry_status status, void *values,
                               ferry_mpi_reduction reduction);

/* Collective. Gives a rank its own failure, or else that of the lowest rank that has one. */
ferry_status ferry_mpi_agree(const char *call, MPI_Comm comm, ferry_status status);

#endif
