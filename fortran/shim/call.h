/* A call from Fortran, whose arguments come as descriptors: their checks, and the wait that keeps
 * ordinary Fortran memory safe.
 *
 * Such memory may be a compiler's temporary, which nothing tells from a variable. So a call that is
 * given any waits for its work. After a failed check the later ones do nothing.
 */
#ifndef FERRY_FORTRAN_CALL_H
#define FERRY_FORTRAN_CALL_H

#include "queue/queue.h"

#include <ISO_Fortran_binding.h>
#include <ferry/detail/offsets.h>
#include <ferry/detail/vector_types.h>
#include <ferry/queue.h>
#include <ferry/scalar.h>

typedef const CFI_cdesc_t *ferry_descriptor; /* NULL for an absent optional argument */

typedef struct ferry_fortran_call {
    const char *name;
    ferry_queue *queue;
    ferry_status status;
    const char *ordinary; /* the name of an argument in ordinary memory, if there is one */
} ferry_fortran_call;

/* A scalar, or the elements of an array of any rank. */
typedef struct ferry_fortran_array {
    const char *name;
    void *data;
    size_t count, elem_size;
    CFI_type_t fortran_type;
    ferry_detail_type type;     /* none, unless the algorithms have it */
    ferry_detail_number number; /* none, unless it is real or complex */
} ferry_fortran_array;

typedef struct ferry_fortran_segments {
    ferry_detail_offsets offsets;
    size_t count, length;
} ferry_fortran_segments;

/* Defines a function that the module binds to. It is declared there, and in no C header. */
#define FERRY_FORTRAN_FUNCTION(result, name, ...)                                                  \
    FERRY_DETAIL_API result ferry_fortran_##name(__VA_ARGS__);                                     \
    result ferry_fortran_##name(__VA_ARGS__)
#define FERRY_FORTRAN_ENTRY(name, ...) FERRY_FORTRAN_FUNCTION(ferry_status, name, __VA_ARGS__)

#define ferry_fortran_refuse(call, ...)                                                            \
    ((call)->status = (call)->status != FERRY_OK                                                   \
                          ? (call)->status                                                         \
                          : ferry_fail(FERRY_ERR_ARGUMENT, (call)->name, __VA_ARGS__))

/* Evaluates `enqueue` if all checks have passed, and then waits if it must. */
#define ferry_fortran_run(call, enqueue)                                                           \
    (ferry_fortran_is_ready(call) ? ferry_fortran_finish(call, enqueue) : (call)->status)

/* The function that is `prefix` and then the suffix for an array from ferry_fortran_numbers(). */
#define FERRY_FORTRAN_BY_TYPE(prefix, array)                                                       \
    ((array).type == ferry_detail_type_i8    ? prefix##i8                                          \
     : (array).type == ferry_detail_type_i16 ? prefix##i16                                         \
     : (array).type == ferry_detail_type_i32 ? prefix##i32                                         \
     : (array).type == ferry_detail_type_i64 ? prefix##i64                                         \
     : (array).type == ferry_detail_type_f32 ? prefix##f32                                         \
                                             : prefix##f64)

/* The suffixed functions take typed pointers, so they have no type in common. */
#define FERRY_FORTRAN_CALL_BY_REAL(prefix, ending, array, ...)                                     \
    ((array).type == ferry_detail_type_f32 ? prefix##f32##ending(__VA_ARGS__)                      \
                                           : prefix##f64##ending(__VA_ARGS__))

ferry_fortran_call ferry_fortran_begin(const char *name, ferry_queue *queue);
bool ferry_fortran_is_ready(ferry_fortran_call *call);
ferry_status ferry_fortran_finish(const ferry_fortran_call *call, ferry_status enqueued);

bool ferry_fortran_is_contiguous(ferry_descriptor descriptor);
bool ferry_fortran_is_ordinary(const void *data);

/* Arguments that are used in queue order. All but a section must be contiguous. */
ferry_fortran_array ferry_fortran_section(ferry_fortran_call *call, const char *name,
                                          ferry_descriptor descriptor);
ferry_fortran_array ferry_fortran_elements(ferry_fortran_call *call, const char *name,
                                           ferry_descriptor descriptor);
/* Of a type that the algorithms have. */
ferry_fortran_array ferry_fortran_numbers(ferry_fortran_call *call, const char *name,
                                          ferry_descriptor descriptor);
ferry_fortran_array ferry_fortran_reals(ferry_fortran_call *call, const char *name,
                                        ferry_descriptor descriptor);
/* Of 32-bit or 64-bit integers. */
ferry_fortran_array ferry_fortran_indices(ferry_fortran_call *call, const char *name,
                                          ferry_descriptor descriptor);
ferry_fortran_array ferry_fortran_flags(ferry_fortran_call *call, ferry_descriptor descriptor);
/* Of 64-bit integers, which stand for C's size_t and uint64_t. */
ferry_fortran_array ferry_fortran_sizes(ferry_fortran_call *call, const char *name,
                                        ferry_descriptor descriptor);
/* Of the type and the size of `model`. */
ferry_fortran_array ferry_fortran_like(ferry_fortran_call *call, const char *name,
                                       ferry_descriptor descriptor, ferry_fortran_array model);
/* One 64-bit integer, or NULL if it is absent. */
size_t *ferry_fortran_count(ferry_fortran_call *call, const char *name,
                            ferry_descriptor descriptor);
/* The segments of `input`, from whichever of `offsets` and `length` is present. */
ferry_fortran_segments ferry_fortran_segments_of(ferry_fortran_call *call,
                                                 ferry_fortran_array input,
                                                 ferry_descriptor offsets, ferry_descriptor length);

/* `why` says where `count` comes from, as in "like in". */
void ferry_fortran_need_count(ferry_fortran_call *call, ferry_fortran_array array, size_t count,
                              const char *why);
void ferry_fortran_need_size_of(ferry_fortran_call *call, ferry_fortran_array array,
                                ferry_fortran_array model);
void ferry_fortran_need_type_of(ferry_fortran_call *call, ferry_fortran_array array,
                                ferry_fortran_array model);
/* Offsets have at least one element. */
void ferry_fortran_need_end(ferry_fortran_call *call, ferry_fortran_array offsets);
/* Fails for the type of `array`; `wanted` says what it should be. */
void ferry_fortran_refuse_type(ferry_fortran_call *call, ferry_fortran_array array,
                               const char *wanted);

/* Arguments that are read during the call. The last four are of any kind, and 0 if absent. */
ferry_fortran_array ferry_fortran_values(ferry_fortran_call *call, const char *name,
                                         ferry_descriptor descriptor, size_t count);
ferry_scalar ferry_fortran_scalar(ferry_fortran_call *call, const char *name,
                                  ferry_descriptor descriptor);
bool ferry_fortran_logical(ferry_fortran_call *call, const char *name, ferry_descriptor descriptor);
void ferry_fortran_integers(ferry_fortran_call *call, int64_t *integers, const char *name,
                            ferry_descriptor descriptor, size_t count);
size_t ferry_fortran_at_least(ferry_fortran_call *call, const char *name,
                              ferry_descriptor descriptor, int least);

#endif
