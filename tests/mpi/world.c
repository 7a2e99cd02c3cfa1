#include "world.h"

static int ranks_per_node;
static bool next_send_fails;
static const void *last_sent;

static void finalize(void) {
    MPI_Finalize();
}

MPI_Comm world(void) {
    int started = 0;
    MPI_Initialized(&started);
    if (!started) {
        /* A rank that went on to the next test would leave the others waiting in this one. */
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        assert_int_equal(MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0}), MPI_SUCCESS);
        assert_int_equal(atexit(finalize), 0);
    }
    return MPI_COMM_WORLD;
}

int world_rank(void) {
    int rank = 0;
    MPI_Comm_rank(world(), &rank);
    return rank;
}

int world_size(void) {
    int size = 0;
    MPI_Comm_size(world(), &size);
    return size;
}

bool is_last_rank(void) {
    return world_rank() == world_size() - 1;
}

static void stop_pretending(void *unused) {
    (void)unused;
    ranks_per_node = 0;
}

void pretend_nodes_of(int ranks) {
    after_test(stop_pretending, NULL);
    ranks_per_node = ranks;
}

void fail_next_send(void) {
    next_send_fails = true;
}

const void *take_last_sent(void) {
    const void *sent = last_sent;
    last_sent = NULL;
    return sent;
}

static void unset_variable(void *name) {
    unsetenv(name);
}

void set_variable(const char *name, const char *value) {
    after_test(unset_variable, (void *)name);
    setenv(name, value, 1);
}

/* These take the place of MPI's own, through its profiling interface. */

int MPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm) {
    return ranks_per_node > 0 ? PMPI_Comm_split(comm, world_rank() / ranks_per_node, key, newcomm)
                              : PMPI_Comm_split_type(comm, split_type, key, info, newcomm);
}

int MPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request *request) {
    if (next_send_fails) {
        next_send_fails = false;
        return MPI_ERR_INTERN;
    }
    last_sent = count > 0 ? buf : last_sent;
    return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
}
