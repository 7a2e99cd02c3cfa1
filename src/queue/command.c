#include "queue/command.h"

#include "base/status.h"

#include <stdlib.h>
#include <string.h>

void *ferry_command_create(const char *call, const ferry_command_type *type,
                           ferry_worker_kind worker, size_t bytes) {
    /* posix_memalign() would add a twentieth to the time of a loop with a token. */
    size_t alignment = type->calls_user ? ferry_user_alignment : 1;
    char *memory = bytes <= SIZE_MAX - alignment ? malloc(bytes + alignment - 1) : NULL;
    if (memory == NULL) {
        (void)ferry_fail_host_memory(call);
        return NULL;
    }
    ferry_command *command = (ferry_command *)__builtin_align_up(memory, alignment);
    *command = (ferry_command){
        .type = type, .call = call, .memory = memory, .bytes = bytes, .worker = worker};
    return command;
}

void ferry_command_free(ferry_command *command) {
    free(command->memory);
}

ferry_command *ferry_command_clone(const char *call, const ferry_command *original) {
    ferry_command *copy =
        ferry_command_create(call, original->type, original->worker, original->bytes);
    if (copy != NULL) {
        void *memory = copy->memory;
        memcpy(copy, original, original->bytes);
        copy->memory = memory;
        copy->next = NULL;
    }
    return copy;
}

size_t ferry_command_append(ferry_command_list *list, ferry_command *first) {
    size_t count = 0;
    *(list->head == NULL ? &list->head : &list->tail->next) = first;
    for (ferry_command *command = first; command != NULL; command = command->next) {
        list->tail = command;
        count++;
    }
    return count;
}

void ferry_command_discard(ferry_command *first) {
    while (first != NULL) {
        ferry_command *next = first->next;
        if (first->type->retire != NULL) {
            first->type->retire(first);
        }
        ferry_command_free(first);
        first = next;
    }
}
