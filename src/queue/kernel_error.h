/* Kernel errors: failures that kernels report, by storing a word in pinned memory.
 *
 * The word names the failure, and the position of the queue when the call was made. The queue looks
 * at it whenever it knows that kernels have finished.
 *
 * Later kernels may be on the stream by then. Unless the stream can skip them, the kernel also sets
 * a stop flag in device memory, which those obey that were issued while an error was possible. */
#ifndef FERRY_QUEUE_KERNEL_ERROR_H
#define FERRY_QUEUE_KERNEL_ERROR_H

#include "base/status.h"
#include "queue/command.h"

#include <ferry/queue.h>
#include <stdatomic.h>

/* The next cell holds the address of the stop flag, or 0 if the stream needs none. */
typedef _Atomic uint64_t ferry_kernel_error_cell;

/* The word for a call that is about to be submitted. Both strings must be literals. */
uint64_t ferry_kernel_error_word(ferry_queue *queue, const char *call, ferry_status status,
                                 const char *message);

/* Gives the failure that a word names, and returns how many commands are known to precede it. */
uint64_t ferry_kernel_error_decode(ferry_failure *failure, uint64_t word);

/* Fails the queue if a kernel has raised an error. The first `finished` commands have left
 * the stream. The lock is held. */
void ferry_queue_check_kernel_error(ferry_queue *queue, uint64_t finished);

/* Whether a command on its stream may yet fail. The lock is held. */
bool ferry_queue_may_raise(const ferry_queue *queue);

/* The address of its ferry_detail_stop_flag, or 0. */
uintptr_t ferry_queue_stop_flag(const ferry_queue *queue);

/* Gives the command at the head its stop flag, before it goes on the stream. The lock is held. */
void ferry_queue_give_stop_flag(ferry_queue *queue, ferry_command *command);

/* Lowers the flag in the stream's order, once the work that a failure concerns has been issued. */
ferry_status ferry_queue_lower_stop_flag(ferry_queue *queue, const char *call);

/* The first step of a graph that can raise a kernel error. Without it, a call that failed in one
 * replay would take the flag for its own in the next. Returns NULL with FERRY_ERR_NO_MEMORY. */
ferry_command *ferry_stop_flag_command(const char *call);

/* The second is for a queue that has finished for good, before its cell is freed. */
void ferry_queue_attach_error_cell(ferry_queue *queue, ferry_kernel_error_cell *cell);
void ferry_queue_detach_error_cell(ferry_queue *queue);

#endif
