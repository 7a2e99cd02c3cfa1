#include "queue/command.h"

#include "base/status.h"

#include <stdlib.h>
#include <string.h>

void *ferry_command_create(const char *call, const ferry_command_type *type,
                           ferry_worker_kind worker, size_t bytes) {
    void *memory = NULL;
    if (!type->calls_user) {
        memory = malloc(bytes);
    } else if (posix_memalign(&memory, ferry_user_alignment, bytes) != 0) {
        memory = NULL;
    }
    if (memory == NULL) {
        (void)ferry_fail_host_memory(call);
        return NULL;
    }
    *(ferry_command *)memory =
        (ferry_command){.type = type, .call = call, .bytes = bytes, .worker = worker};
    return memory;
}

ferry_command *ferry_command_clone(const char *call, const ferry_command *original) {
    ferry_command *copy =
        ferry_command_create(call, original->type, original->worker, original->bytes);
    if (copy != NULL) {
        memcpy(copy, original, original->bytes);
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
        free(first);
        first = next;
    }
}
