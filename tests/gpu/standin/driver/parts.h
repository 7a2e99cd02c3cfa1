/* What the files of the stand-in driver share. It never reuses a handle, so that it can tell one
 * that has been destroyed. */
#ifndef TEST_GPU_STANDIN_PARTS_H
#define TEST_GPU_STANDIN_PARTS_H

#include <cuda.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

enum { GPUS = 2, SHARED_BYTES = 48 << 10, SHARED_BYTES_ON_REQUEST = 96 << 10 };

struct CUctx_st {
    _Atomic CUresult fault;
    atomic_bool has_peer;
};

CUcontext current_context(void);
CUdevice device_of(CUcontext context);
uint32_t architecture_of(CUdevice device);

/* Logs a call. Returns the failure that a test has asked for, or CUDA_SUCCESS. */
CUresult log_call(const char *name);

/* Whether that is the value of STANDIN_STATE. */
bool is_in_state(const char *state);

/* Whether the current GPU has so much free memory. */
bool has_room(size_t bytes);

/* The result of a call that may not go ahead, or CUDA_SUCCESS. */
CUresult admit(const char *name, CUcontext context);

/* The first statement of each call that needs a sound context, most often the current one. */
#define ENTER() ENTER_IN(current_context())
#define ENTER_IN(context)                                                                          \
    do {                                                                                           \
        CUresult admission = admit(__func__, context);                                             \
        if (admission != CUDA_SUCCESS) {                                                           \
            return admission;                                                                      \
        }                                                                                          \
    } while (0)

/* Ends the process over something that the real driver would let pass, or crash on. */
#define require(condition, what) ((condition) ? (void)0 : give_up(what))
_Noreturn void give_up(const char *what);

void *new_zeros(size_t bytes);
double seconds_now(void);

/* Memory that a kernel can reach, in the current context. */
void *allocate(size_t bytes);
void *adopt(void *memory, size_t bytes);
bool is_reachable(const void *pointer, size_t bytes);

CUcontext context_of(CUstream stream);

/* Work for a stream. False is a fault. */
typedef bool work_function(const void *argument);

/* Runs or records `work`, on a copy of the argument. */
void submit(CUstream stream, work_function *work, const void *argument, size_t bytes);

typedef enum node_kind { COPY, WAITING_KERNEL, OTHER_KERNEL } node_kind;

/* What to submit the work of a graph's new node to. */
CUstream next_node(CUgraphNode *node, CUgraph graph, const CUgraphNode *before, size_t count,
                   node_kind kind);

/* A point in a stream. */
typedef struct stream_mark {
    CUstream stream;
    uint64_t position;
} stream_mark;

stream_mark end_of(CUstream stream);
/* CUDA_ERROR_NOT_READY until the stream has passed the mark, and then any fault. */
CUresult query_mark(stream_mark mark);
CUresult await_mark(stream_mark mark);

/* NULL if the module has no such variable. */
void *module_variable(CUmodule module, const char *name);

enum { PARAMETER_WORDS = 200 };

typedef struct kernel_call {
    CUmodule module;
    uint32_t architecture; /* of its image */
    size_t threads;        /* of all its blocks */
    uint32_t grid[3], block[3];
    void *translated;
    bool is_copy; /* of a region, which the plugin has made */
    uint64_t words[PARAMETER_WORDS];
} kernel_call;

/* The program's GPU code as a library of the host's, or NULL. */
void *load_translation(void);
void *translation_of(CUmodule module);
work_function run_translation;

typedef struct imitation {
    const char *name_part;
    work_function *run; /* on a kernel_call */
    int static_shared_bytes;
} imitation;

const imitation *imitation_of(const char *kernel);

#pragma GCC visibility pop

#endif
