#include "constructs/token.h"

#include "queue/queue.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

/* Its address is the token. The program may write to that byte. */
typedef struct slot {
    char token;
    ferry_attachment attachment;
    _Atomic(ferry_queue *) queue;
    STAILQ_ENTRY(slot) later;
} slot;

/* Each is twice as large as the last, and none is freed, so a search is short and needs no lock. */
typedef struct block {
    struct block *older;
    size_t count;
    slot slots[];
} block;

static _Atomic(block *) newest;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static STAILQ_HEAD(, slot) unused = STAILQ_HEAD_INITIALIZER(unused);

bool ferry_tokens_are_in_use(void) {
    return newest != NULL;
}

ferry_queue *ferry_queue_of_token(const void *address) {
    for (const block *each = newest; each != NULL; each = each->older) {
        size_t index = ((uintptr_t)address - (uintptr_t)each->slots) / sizeof(slot);
        if (index < each->count) {
            return each->slots[index].queue;
        }
    }
    return NULL;
}

static slot *slot_of(ferry_attachment *attachment) {
    return (slot *)((char *)attachment - offsetof(slot, attachment));
}

static void give_back(ferry_attachment *attachment) {
    slot *own = slot_of(attachment);
    pthread_mutex_lock(&lock);
    own->queue = NULL;
    STAILQ_INSERT_TAIL(&unused, own, later);
    pthread_mutex_unlock(&lock);
}

/* The lock is held. */
static void add_block(void) {
    enum { first_count = 64 };
    size_t count = newest != NULL ? 2 * newest->count : first_count;
    block *added = calloc(1, sizeof *added + (count * sizeof(slot)));
    if (added == NULL) {
        return;
    }
    added->older = newest;
    added->count = count;
    for (slot *each = added->slots; each < added->slots + count; each++) {
        each->attachment.destroy = give_back;
        STAILQ_INSERT_TAIL(&unused, each, later);
    }
    newest = added;
}

/* The lock is held. */
static void attach(ferry_queue *queue) {
    if (STAILQ_EMPTY(&unused)) {
        add_block();
    }
    slot *own = STAILQ_FIRST(&unused);
    if (own != NULL) {
        STAILQ_REMOVE_HEAD(&unused, later);
        own->queue = queue;
        ferry_queue_attachments(queue)->token = &own->attachment;
    }
}

char *ferry_detail_queue_token(ferry_queue *queue, void (*is_wrapped)(void)) {
    FERRY_CALL();
    static const char call[] = "ferry_queue_token";
    (void)is_wrapped;
    if ((queue == NULL ? ferry_fail_null(call, "queue") : ferry_check_process(call)) != FERRY_OK) {
        return NULL;
    }
    ferry_attachments *attachments = ferry_queue_attachments(queue);
    if (attachments->token == NULL) {
        pthread_mutex_lock(&lock);
        if (attachments->token == NULL) {
            attach(queue);
        }
        pthread_mutex_unlock(&lock);
    }
    if (attachments->token == NULL) {
        (void)ferry_fail_host_memory(call);
        return NULL;
    }
    return &slot_of(attachments->token)->token;
}
