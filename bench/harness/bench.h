/* What a family of cases needs from the harness. bench/README.md says how to add one.
 *
 * No function here returns a failure: the program prints the reason and exits.
 */
#ifndef BENCH_H
#define BENCH_H

#include "types.h"

#include <ferry/queue.h>

#define BENCH_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define BENCH_POW2(exponent) ((size_t)1 << (exponent))
#define BENCH_PRAGMA(text) _Pragma(#text)

/* Declares a function that C, C++ and CUDA files share. */
#ifdef __cplusplus
#define BENCH_API extern "C"
#else
#define BENCH_API
#endif

/* Wraps the name of a function that is defined in a .cu file, and so may not have been built. */
#ifdef BENCH_HAVE_CUDA
#define BENCH_CUDA(function) function
#else
#define BENCH_CUDA(function) NULL
#endif

/* The same for one that also needs cuBLAS, cuSPARSE or cuRAND. */
#ifdef BENCH_HAVE_CUDA_LIBRARIES
#define BENCH_CUDA_LIBRARY(function) function
#else
#define BENCH_CUDA_LIBRARY(function) NULL
#endif

/* The same for one in a .cpp file, which needs FERRY_BENCH_CPU_PEERS. */
#ifdef BENCH_HAVE_CPU_PEERS
#define BENCH_CPU_PEER(function) function
#else
#define BENCH_CPU_PEER(function) NULL
#endif

/* The device under test, with its queue and its data. */
typedef struct bench_session bench_session;

BENCH_API ferry_device *bench_device(const bench_session *session);

BENCH_API __attribute__((noreturn, format(printf, 1, 2))) void bench_fail(const char *format, ...);
BENCH_API void bench_require(ferry_status status);

/* ---- Data ---- */

typedef struct bench_input {
    const void *host, *device;
} bench_input;

/* Uniform random data, the same on every run, which cases share and so must not write. Floats lie
 * in [-1, 1), signed integers in [-1000, 1000] so that sums do not overflow, and unsigned integers
 * use all their bits. Each `series` is independent of the others. */
BENCH_API bench_input bench_random(bench_session *session, bench_type type, size_t count,
                                   unsigned series);

/* Random odd whole numbers between -limit and an even limit, as floats that last until the case
 * ends. While limit * sqrt(count) is at most 2^22, their sums stay below 2^24, and so are exact in
 * any order. A check of them needs no tolerance, in which a lost tile could hide. */
BENCH_API bench_input bench_whole_floats(bench_session *session, size_t count, unsigned limit,
                                         unsigned series);

/* What every byte of an output holds before the run that is checked. */
enum { BENCH_UNWRITTEN = 0xFF };

/* Memory that lasts until the case ends. The host's is filled with BENCH_UNWRITTEN. */
BENCH_API void *bench_host_array(bench_session *session, size_t count, size_t elem_size);
BENCH_API void *bench_device_array(bench_session *session, size_t count, size_t elem_size);
BENCH_API void *bench_pinned_array(bench_session *session, size_t count, size_t elem_size);

/* A host address that is mapped to `device` until the case ends, so that target regions can use it
 * as they do an array after `target enter data`. The host must not read it. */
BENCH_API void *bench_map(bench_session *session, const void *device, size_t bytes);

/* One more queue on the session's device, which lasts until the case ends. */
BENCH_API ferry_queue *bench_queue(bench_session *session, unsigned flags);

/* Copies in any direction, and waits. */
BENCH_API void bench_copy(bench_session *session, void *dst, const void *src, size_t bytes);

/* A bench_device_array() that starts as a copy of `source`. */
BENCH_API void *bench_upload(bench_session *session, const void *source, size_t count,
                             size_t elem_size);

/* ---- Implementations ---- */

/* What an implementation is given. It is the same object on all of its runs. */
typedef struct bench_call {
    bench_session *session;
    const void *problem;
    ferry_queue *queue;
    int omp_device;
    void *cuda_stream;
    unsigned variant;
    bool checked; /* true on the one run whose outputs are checked, which is not timed */

    /* An implementation may set these. Its first run is not timed. */
    const char *variant_name;
    void *scratch;
    size_t scratch_bytes;
    void (*release)(void *scratch); /* called after its last run */
} bench_call;

/* Starts the work. The harness waits for the queue or the stream, and times both together. */
typedef void (*bench_function)(bench_call *call);

/* Replays what `record` enqueues as a graph, which the first run keeps in the call's scratch. */
BENCH_API void bench_replay(bench_call *call, bench_function record);

/* The clauses of a target loop, for a peer with BENCH_TEAM_SHAPES variants. `teams` is 0 where the
 * loop is to have none: in the first variant, and for more items than suit an int. */
typedef struct bench_teams {
    int teams, threads;
} bench_teams;

enum { BENCH_TEAM_SHAPES = 8 };
BENCH_API bench_teams bench_teams_for(bench_call *call, size_t items);
#define BENCH_IN_TEAMS(shape) num_teams((shape).teams) thread_limit((shape).threads)

/* Decides the devices on which an implementation takes part, and how it is waited for. */
typedef enum bench_runtime {
    BENCH_FERRY,         /* every device */
    BENCH_CUDA_STREAM,   /* GPUs */
    BENCH_OPENMP_TARGET, /* GPUs; CPU devices too with --quick, to be tested without a GPU */
    BENCH_HOST_THREADS   /* CPU devices and the host, whose memory it can reach */
} bench_runtime;

typedef enum bench_target_kind {
    BENCH_NO_TARGET,
    BENCH_SPEED_AT_LEAST, /* the peer's time over Ferry's */
    BENCH_TIME_AT_MOST    /* Ferry's time over the peer's */
} bench_target_kind;

typedef struct bench_target {
    bench_target_kind kind;
    double ratio;
} bench_target;

#define BENCH_SPEED(ratio) {BENCH_SPEED_AT_LEAST, ratio}
#define BENCH_TIME(ratio) {BENCH_TIME_AT_MOST, ratio}
#define BENCH_UNJUDGED {BENCH_NO_TARGET, 0}

typedef struct bench_peer {
    const char *name;
    bench_runtime runtime;
    bench_function run; /* NULL leaves the peer out */
    bench_target target;
    unsigned variants; /* ways to do the work, of which the fastest counts; 0 means 1 */
    bool slow;         /* it is timed on its checked run alone */
    /* Optional: judges the checked run, for a peer whose results may differ from those expected. */
    bool (*is_right)(const bench_call *call);
} bench_peer;

/* A peer that calls bench_teams_for(). */
#define BENCH_TARGET_LOOP(name, function)                                                          \
    {name, BENCH_OPENMP_TARGET, function, .variants = BENCH_TEAM_SHAPES}

/* Ends the name of a peer that has one host thread where Ferry may have several. */
#define BENCH_ONE_THREAD ", 1 thread"

/* A peer that calls bench_with_policy(), from onedpl_peer.h. */
#define BENCH_ONEDPL(function, target)                                                             \
    {"oneDPL", BENCH_HOST_THREADS, function, target, .variants = 2}

/* An array that each implementation must write, and what it must then hold. */
typedef struct bench_output {
    void *actual;
    const void *expected; /* on the host; BENCH_UNWRITTEN where nothing may be written */
    size_t count;
    bench_type type;
    double tolerance; /* absolute; 0 asks for the same bits */
} bench_output;

enum { BENCH_MAX_PEERS = 5, BENCH_MAX_OUTPUTS = 6 };

typedef struct bench_comparison {
    const void *problem;
    bench_function ferry;
    bench_peer peers[BENCH_MAX_PEERS];
    bench_output outputs[BENCH_MAX_OUTPUTS];
    bench_function prepare; /* optional, and not timed: restores an input before each run */
    size_t bytes;           /* that one run must move, for the bandwidth; 0 shows none */
    size_t operations;      /* in one run, to show the time of each; 0 means 1 */
    ferry_queue *queue;     /* for Ferry's side; NULL means the session's */
    /* Optional: a further `problem` of the same size, with its `outputs`, which is only checked. */
    const struct bench_comparison *second_check;
} bench_comparison;

/* Times Ferry and its peers, checks the outputs of each, and prints their rows. Returns Ferry's
 * speed over that of the first peer that took part, or 0 if there is none or a result is wrong. */
BENCH_API double bench_compare(bench_session *session, const bench_comparison *comparison);

/* Prints a row for a speed that the case has worked out from earlier ones. */
BENCH_API void bench_report_speed(bench_session *session, const char *peer, double speed,
                                  bench_target target);

/* ---- Cases ---- */

enum { BENCH_ON_GPU = 1, BENCH_ON_CPU = 2 /* CPU devices and the host */ };

typedef struct bench_case bench_case;
struct bench_case {
    const char *name; /* the harness appends the size */
    /* Sets up the problem and calls bench_compare(). With --quick, `size` is `quick_size`. */
    void (*run)(bench_session *session, const bench_case *self);
    bench_type type;
    unsigned devices;
    size_t size, quick_size;
    bench_target target; /* for `run` to give to the peer that it is set against */
};

typedef struct bench_family {
    const bench_case *cases;
    size_t count;
    struct bench_family *next;
} bench_family;

BENCH_API void bench_register(bench_family *family);

/* Adds an array of cases to the program. */
#define BENCH_FAMILY(array)                                                                        \
    __attribute__((constructor)) static void register_##array(void) {                              \
        static bench_family family = {array, BENCH_COUNT(array), NULL};                            \
        bench_register(&family);                                                                   \
    }                                                                                              \
    _Static_assert(BENCH_COUNT(array) > 0, "a family needs cases")

#endif
