/* Values travel in argument blocks of a fixed size, behind a header that says what each rank asked
 * for and whether it failed. So a scalar costs one MPI_Allreduce, and ranks that disagree still
 * match.
 *
 * The operator is Ferry's own, since MPI's minimum and maximum may drop a NaN. */
#include "combine.h"

#include "common/scalar.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { plain_payload_bytes = 128, nobody = INT_MAX };

typedef struct header {
    uint64_t n;
    uint16_t type, op;
    uint32_t payload_bytes;
    int32_t rank;   /* the lowest of those that it covers, whose request this is */
    int32_t failed; /* the lowest rank that has */
    int32_t odd;    /* a rank that asked for something else */
    int32_t is_scan;
} header;

/* Unsigned, so that they wrap round. */
#define INTEGER_OPERATOR(suffix, type)                                                             \
    static type apply_##suffix(ferry_op op, type a, type b) {                                      \
        if (op == FERRY_SUM || op == FERRY_PRODUCT) {                                              \
            return (type)(op == FERRY_SUM ? (uint64_t)a + (uint64_t)b                              \
                                          : (uint64_t)a * (uint64_t)b);                            \
        }                                                                                          \
        return (op == FERRY_MIN ? b < a : b > a) ? b : a;                                          \
    }

#define FLOAT_OPERATOR(suffix, type)                                                               \
    static type apply_##suffix(ferry_op op, type a, type b) {                                      \
        if (op == FERRY_SUM || op == FERRY_PRODUCT) {                                              \
            return op == FERRY_SUM ? a + b : a * b;                                                \
        }                                                                                          \
        return (op == FERRY_MIN ? b < a : b > a) || (isnan(b) && !isnan(a)) ? b : a;               \
    }

INTEGER_OPERATOR(i8, int8_t)
INTEGER_OPERATOR(i16, int16_t)
INTEGER_OPERATOR(i32, int32_t)
INTEGER_OPERATOR(i64, int64_t)
INTEGER_OPERATOR(u8, uint8_t)
INTEGER_OPERATOR(u16, uint16_t)
INTEGER_OPERATOR(u32, uint32_t)
INTEGER_OPERATOR(u64, uint64_t)
FLOAT_OPERATOR(f32, float)
FLOAT_OPERATOR(f64, double)

/* MPI takes an argument block for bytes, and need not align it. */
#define COMBINE_CASE(suffix, type)                                                                 \
    case ferry_detail_type_##suffix:                                                               \
        for (size_t at = 0; at < head->payload_bytes; at += sizeof(type)) {                        \
            type pair[2];                                                                          \
            memcpy(&pair[0], lower + at, sizeof(type));                                            \
            memcpy(&pair[1], upper + at, sizeof(type));                                            \
            pair[1] = apply_##suffix((ferry_op)head->op, pair[0], pair[1]);                        \
            memcpy(upper + at, &pair[1], sizeof(type));                                            \
        }                                                                                          \
        break;

static void combine_payloads(const header *head, const char *lower, char *upper) {
    switch (head->type) {
        FERRY_DETAIL_EACH_TYPE(COMBINE_CASE)
    default:
        break;
    }
}

static void combine_packets(void *lower_ranks, void *upper_ranks, int *count,
                            MPI_Datatype *datatype) {
    (void)datatype;
    const char *lower = lower_ranks;
    char *upper = upper_ranks;
    for (int i = 0; i < *count; i++) {
        header both;
        header next;
        memcpy(&both, lower, sizeof both);
        memcpy(&next, upper, sizeof next);
        bool alike = both.n == next.n && both.type == next.type && both.op == next.op &&
                     both.is_scan == next.is_scan;
        both.failed = both.failed != nobody ? both.failed : next.failed;
        if (both.odd == nobody) {
            both.odd = alike ? next.odd : next.rank;
        }
        memcpy(upper, &both, sizeof both);
        combine_payloads(&both, lower + sizeof both, upper + sizeof both);
        lower += sizeof both + both.payload_bytes;
        upper += sizeof both + both.payload_bytes;
    }
}

/* It is not declared commutative, so that MPI keeps to the order of the ranks. */
static ferry_status reduce_packets(const char *call, MPI_Comm comm, char *packets, size_t count,
                                   size_t args_bytes, bool scans) {
    MPI_Datatype args = MPI_DATATYPE_NULL;
    MPI_Op op = MPI_OP_NULL;
    ferry_status status =
        ferry_mpi_call(call, MPI_Type_contiguous, (int)args_bytes, MPI_BYTE, &args);
    if (status != FERRY_OK) {
        return status;
    }
    status = ferry_mpi_call(call, MPI_Type_commit, &args);
    if (status == FERRY_OK) {
        status = ferry_mpi_call(call, MPI_Op_create, combine_packets, 0, &op);
    }
    if (status == FERRY_OK) {
        status = scans ? ferry_mpi_call(call, MPI_Exscan, MPI_IN_PLACE, packets, (int)count, args,
                                        op, comm)
                       : ferry_mpi_call(call, MPI_Allreduce, MPI_IN_PLACE, packets, (int)count,
                                        args, op, comm);
        (void)MPI_Op_free(&op);
    }
    (void)MPI_Type_free(&args);
    return status;
}

static ferry_status share_failure(const char *call, MPI_Comm comm, const ferry_failure *own,
                                  int failed) {
    ferry_failure told = *own;
    ferry_status status =
        ferry_mpi_call(call, MPI_Bcast, &told, sizeof told, MPI_BYTE, failed, comm);
    if (own->status != FERRY_OK) {
        return ferry_mpi_raise(own);
    }
    return status != FERRY_OK
               ? status
               : ferry_fail(told.status, call, "rank %d failed in %s", failed, told.message);
}

static ferry_status judge(const char *call, MPI_Comm comm, const ferry_failure *own,
                          const char *args) {
    header all;
    memcpy(&all, args, sizeof all);
    if (all.failed != nobody) {
        return share_failure(call, comm, own, all.failed);
    }
    if (all.odd != nobody) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "the call, n, op or the type on rank %d differs from that on rank 0; use "
                          "the same on all ranks",
                          all.odd);
    }
    return FERRY_OK;
}

static size_t payload_at(const header *head, size_t at, size_t bytes) {
    return bytes - at < head->payload_bytes ? bytes - at : head->payload_bytes;
}

/* The argument blocks are zeroed, and there is at least one. */
static void wrap(char *packets, const header *head, const char *values, size_t bytes) {
    memcpy(packets, head, sizeof *head);
    for (size_t at = 0; at < bytes; at += head->payload_bytes) {
        memcpy(packets, head, sizeof *head);
        memcpy(packets + sizeof *head, values + at, payload_at(head, at, bytes));
        packets += sizeof *head + head->payload_bytes;
    }
}

static void unwrap(char *values, size_t bytes, const header *head, const char *packets) {
    for (size_t at = 0; at < bytes; at += head->payload_bytes) {
        memcpy(values + at, packets + sizeof *head, payload_at(head, at, bytes));
        packets += sizeof *head + head->payload_bytes;
    }
}

static void fill_with_identity(char *values, ferry_mpi_reduction reduction) {
    uint64_t identity = ferry_identity_bits(reduction.op, reduction.type);
    size_t size = ferry_type_size(reduction.type);
    for (size_t i = 0; i < reduction.n; i++) {
        memcpy(values + (i * size), &identity, size);
    }
}

ferry_status ferry_mpi_combine(const char *call, MPI_Comm comm, ferry_status status, void *values,
                               ferry_mpi_reduction reduction) {
    header head = {.n = reduction.n,
                   .type = (uint16_t)reduction.type,
                   .op = (uint16_t)reduction.op,
                   .payload_bytes = reduction.is_exact ? sizeof(ferry_exact) : plain_payload_bytes,
                   .odd = nobody,
                   .is_scan = reduction.is_scan};
    size_t args_bytes = sizeof head + head.payload_bytes;
    size_t bytes = status == FERRY_OK ? reduction.n * ferry_type_size(reduction.type) : 0;
    size_t count = bytes > 0 ? ((bytes - 1) / head.payload_bytes) + 1 : 1;
    char single[sizeof head + sizeof(ferry_exact)] = {0};
    char *many = count > 1 ? calloc(count, args_bytes) : NULL;
    if (count > 1 && many == NULL) {
        status = ferry_fail_host_memory(call);
        bytes = 0;
    }
    char *packets = many != NULL ? many : single;
    ferry_failure own = {0};
    ferry_mpi_keep_first(&own, status);
    (void)MPI_Comm_rank(comm, &head.rank);
    head.failed = status != FERRY_OK ? head.rank : nobody;
    wrap(packets, &head, values, bytes);

    /* Only the first argument block shows that all ranks have as many. */
    status = reduce_packets(call, comm, packets, 1, args_bytes, false);
    if (status == FERRY_OK) {
        status = judge(call, comm, &own, packets);
    }
    if (status == FERRY_OK && reduction.is_scan) {
        wrap(packets, &head, values, bytes);
        status = reduce_packets(call, comm, packets, count, args_bytes, true);
    } else if (status == FERRY_OK && many != NULL) {
        status = reduce_packets(call, comm, many + args_bytes, count - 1, args_bytes, false);
    }
    if (status == FERRY_OK && reduction.is_scan && head.rank == 0) {
        fill_with_identity(values, reduction);
    } else if (status == FERRY_OK) {
        unwrap(values, bytes, &head, packets);
    }
    free(many);
    return status;
}

ferry_status ferry_mpi_agree(const char *call, MPI_Comm comm, ferry_status status) {
    ferry_status agreed = ferry_mpi_combine(call, comm, status, NULL, (ferry_mpi_reduction){0});
    return agreed != FERRY_OK ? agreed : status;
}
