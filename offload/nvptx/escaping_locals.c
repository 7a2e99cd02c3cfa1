/* Clang takes a local variable whose address escapes from the device runtime, until the optimiser
 * has proved that the stack will do. A bare kernel has not set that runtime up, so LLVM 19 finds
 * the call undefined, and deletes the code around it in silence.
 *
 * These take the place of the runtime's functions when device code is linked. They use the device's
 * heap, as those do for all but the smallest variables.
 */
#ifdef __NVPTX__
#include <stddef.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
#pragma omp begin declare target
void *malloc(size_t bytes);
void free(void *memory);
void *__kmpc_alloc_shared(size_t bytes);
void __kmpc_free_shared(void *memory, size_t bytes);

/* The optimiser must still see the calls, to move what it can to the stack. */
__attribute__((noinline)) void *__kmpc_alloc_shared(size_t bytes) {
    void *memory = malloc(bytes);
    if (memory == NULL) {
        __builtin_trap();
    }
    return memory;
}

__attribute__((noinline)) void __kmpc_free_shared(void *memory, size_t bytes) {
    (void)bytes;
    free(memory);
}
#pragma omp end declare target
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
#else
typedef int nothing_for_this_target;
#endif
