/* Events: marks in streams, with the times at which they were passed. */
#include "parts.h"

struct CUevent_st {
    stream_mark mark; /* its stream is NULL until it is recorded, and once it is destroyed */
    _Atomic double seconds;
    bool keeps_time;
};

static stream_mark mark_of(CUevent event) {
    require(event->mark.stream != NULL, "a live event that has been recorded");
    return event->mark;
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
    ENTER();
    *event = new_zeros(sizeof **event);
    (*event)->keeps_time = (flags & CU_EVENT_DISABLE_TIMING) == 0;
    return CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent event) {
    ENTER();
    event->mark.stream = NULL;
    return CUDA_SUCCESS;
}

static bool note_time(const void *event) {
    (*(const CUevent *)event)->seconds = seconds_now();
    return true;
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
    ENTER_IN(context_of(stream));
    submit(stream, note_time, &event, sizeof event);
    event->mark = end_of(stream);
    return CUDA_SUCCESS;
}

CUresult cuEventQuery(CUevent event) {
    ENTER();
    return query_mark(mark_of(event));
}

CUresult cuEventSynchronize(CUevent event) {
    ENTER();
    return await_mark(mark_of(event));
}

/* Another GPU's fault does not pass through it. */
static bool wait_for_mark(const void *mark) {
    await_mark(*(const stream_mark *)mark);
    return true;
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    ENTER_IN(context_of(stream));
    require(flags == 0, "a wait without flags");
    stream_mark mark = mark_of(event);
    submit(stream, wait_for_mark, &mark, sizeof mark);
    return CUDA_SUCCESS;
}

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    ENTER();
    if (!start->keeps_time || !end->keeps_time ||
        context_of(mark_of(start).stream) != context_of(mark_of(end).stream)) {
        return CUDA_ERROR_INVALID_HANDLE;
    }
    if (query_mark(start->mark) != CUDA_SUCCESS || query_mark(end->mark) != CUDA_SUCCESS) {
        return CUDA_ERROR_NOT_READY;
    }
    *milliseconds = (float)(1e3 * (end->seconds - start->seconds));
    return CUDA_SUCCESS;
}
