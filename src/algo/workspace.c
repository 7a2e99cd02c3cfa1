#include "algo/workspace.h"

#include "backend/run.h"
#include "base/counter.h"
#include "base/settings.h"
#include "base/timer.h"
#include "device/device.h"
#include "memory/alloc.h"
#include "memory/pool/pool.h"

#include <ferry/detail/kernel/gpu_args.h>
#include <stdlib.h>

enum { permanent_leases = 4, lasting_leases = 4, leases_tried = 2 };
enum { zeros_for_groups = ferry_detail_tile_status_bytes + ferry_detail_totals_bytes };

typedef struct blocks {
    ferry_block *on_device, *pinned; /* both NULL, or neither */
} blocks;

/* What a queue has from its first algorithm on. */
typedef struct lease {
    ferry_attachment base;
    ferry_queue *queue;
    _Atomic(ferry_kernel_error_cell *) kernel_error;
    TAILQ_ENTRY(lease) others; /* while it has blocks, unless it is permanent */

    pthread_mutex_t lock; /* guards the rest; it is taken after that of the lists */
    blocks held;
    ferry_workspace workspace;
    bool is_permanent;
    size_t holders;
    uint64_t needed_through; /* the queue's position when the last holder went */
    bool is_orphan;          /* the queue has been destroyed, and the last holder frees it */
} lease;

typedef struct lease_list {
    TAILQ_HEAD(, lease) leases; /* the one that has gone longest without a look first */
    atomic_size_t count;
    size_t permanent; /* how many others there are */
} lease_list;

/* It also guards changes to a queue's `workspace`. */
static pthread_mutex_t lists_lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static lease_list lists[ferry_max_devices];

static void give_back(blocks ended) {
    if (ended.on_device != NULL) {
        ferry_deallocate(ended.on_device->region.begin, ferry_origin_internal);
    }
    if (ended.pinned != NULL) {
        ferry_deallocate(ended.pinned->region.begin, ferry_origin_internal);
    }
}

/* Both locks are held. */
static blocks end_lease(lease *own) {
    blocks ended = own->held;
    lease_list *list = &lists[ferry_queue_device(own->queue)->index];
    if (own->is_permanent) {
        list->permanent--;
    } else if (ended.on_device != NULL) {
        TAILQ_REMOVE(&list->leases, own, others);
        list->count--;
    }
    own->held = (blocks){0};
    return ended;
}

/* The lock of the lists is held. */
static blocks end_if_finished(lease *own) {
    pthread_mutex_lock(&own->lock);
    bool is_finished = own->held.on_device != NULL && !own->is_permanent && own->holders == 0 &&
                       ferry_queue_has_passed(own->queue, own->needed_through);
    blocks ended = is_finished ? end_lease(own) : (blocks){0};
    pthread_mutex_unlock(&own->lock);
    return ended;
}

/* Looks at up to `tries` leases, for as long as there are more than `kept`. */
static void end_finished(lease_list *list, size_t kept, size_t tries) {
    for (; tries > 0 && list->count > kept; tries--) {
        blocks ended = {0};
        pthread_mutex_lock(&lists_lock);
        lease *oldest = TAILQ_FIRST(&list->leases);
        if (oldest != NULL) {
            TAILQ_REMOVE(&list->leases, oldest, others);
            TAILQ_INSERT_TAIL(&list->leases, oldest, others);
            ended = end_if_finished(oldest);
        }
        pthread_mutex_unlock(&lists_lock);
        give_back(ended);
    }
}

static void end_after_wait(ferry_queue *queue) {
    if (lists[ferry_queue_device(queue)->index].count > lasting_leases) {
        pthread_mutex_lock(&lists_lock);
        ferry_attachment *own = ferry_queue_attachments(queue)->workspace;
        blocks ended = own != NULL ? end_if_finished((lease *)own) : (blocks){0};
        pthread_mutex_unlock(&lists_lock);
        give_back(ended);
    }
}

/* For queues that nobody waits for. */
static void end_unwatched(ferry_timer *timer) {
    for (size_t index = 0; index < ferry_device_count(); index++) {
        end_finished(&lists[index], lasting_leases, lists[index].count);
        if (lists[index].count > lasting_leases) {
            (void)ferry_timer_start(timer);
        }
    }
}

static ferry_timer timer = {.expire = end_unwatched};

static void free_lease(lease *own) {
    ferry_queue_release(own->queue);
    pthread_mutex_destroy(&own->lock);
    free(own);
}

static void free_error(ferry_kernel_error_cell *kernel_error) {
    if (kernel_error != NULL) {
        ferry_deallocate((void *)(uintptr_t)kernel_error[1], ferry_origin_internal);
        ferry_deallocate((void *)kernel_error, ferry_origin_internal);
    }
}

/* A graph may outlive the queue, but is never replayed then. */
static void destroy(ferry_attachment *attachment) {
    lease *own = (lease *)attachment;
    free_error(own->kernel_error);
    pthread_mutex_lock(&lists_lock);
    pthread_mutex_lock(&own->lock);
    ferry_queue_attachments(own->queue)->workspace = NULL;
    blocks ended = end_lease(own);
    own->is_orphan = true;
    bool is_last = own->holders == 0;
    pthread_mutex_unlock(&own->lock);
    pthread_mutex_unlock(&lists_lock);
    give_back(ended);
    if (is_last) {
        free_lease(own);
    }
}

static lease *lease_of(const char *call, ferry_queue *queue) {
    if (ferry_queue_attachments(queue)->workspace == NULL) {
        pthread_mutex_lock(&lists_lock);
        lease *made =
            ferry_queue_attachments(queue)->workspace == NULL ? calloc(1, sizeof *made) : NULL;
        if (made != NULL) {
            made->base.destroy = destroy;
            made->queue = queue;
            ferry_mutex_init(&made->lock);
            ferry_queue_retain(queue);
            ferry_queue_attachments(queue)->workspace = &made->base;
            ferry_queue_attachments(queue)->after_wait = end_after_wait;
        }
        pthread_mutex_unlock(&lists_lock);
    }
    ferry_attachment *own = ferry_queue_attachments(queue)->workspace;
    if (own == NULL) {
        (void)ferry_fail_host_memory(call);
    }
    return (lease *)own;
}

static bool write_zeros(const char *call, ferry_device *device, void *memory, size_t bytes) {
    /* A const one would fill the file. */
    static char zeros[ferry_alignment + zeros_for_groups];
    if (ferry_copy_now((ferry_copy_side){.device = device, .pointer = memory},
                       (ferry_copy_side){.device = ferry_host_device(), .pointer = zeros}, bytes)) {
        return true;
    }
    ferry_note_failure(FERRY_ERR_DEVICE, call,
                       "%s does not accept a copy; look for an earlier fault", device->name);
    return false;
}

/* The tickets, and then the tile status array and the totals, which only group kernels use. */
static size_t zeroed_bytes(const ferry_device *device) {
    bool on_groups =
        device->kind == FERRY_DEVICE_GPU || ferry_settings_get()->cpu_runs_gpu_algorithms;
    return ferry_alignment + (on_groups ? zeros_for_groups : 0);
}

static ferry_block *take_block(const char *call, ferry_pool *pool, size_t bytes) {
    return ferry_pool_take(
        &(ferry_block_request){call, pool, NULL, bytes, ferry_origin_internal, true});
}

static bool take_blocks(blocks *taken, const char *call, ferry_device *device) {
    size_t zeroed = zeroed_bytes(device);
    ferry_block *on_device =
        take_block(call, ferry_device_pool(device), zeroed + ferry_detail_workspace_bytes);
    ferry_block *pinned =
        on_device != NULL ? take_block(call, ferry_pinned_pool(),
                                       (size_t)ferry_detail_max_results * ferry_result_slot_bytes)
                          : NULL;
    *taken = (blocks){on_device, pinned};
    if (pinned == NULL ||
        (!on_device->is_workspace && !write_zeros(call, device, on_device->region.begin, zeroed))) {
        give_back(*taken);
        return false;
    }
    on_device->is_workspace = pinned->is_workspace = true;
    return true;
}

/* Both locks are held. */
static void enlist(lease_list *list, lease *own) {
    own->is_permanent = list->permanent < permanent_leases;
    if (own->is_permanent) {
        list->permanent++;
        return;
    }
    if (list->count++ == 0) {
        TAILQ_INIT(&list->leases);
    }
    TAILQ_INSERT_TAIL(&list->leases, own, others);
}

/* Another thread may be doing the same. */
static bool begin_lease(lease *own, const char *call) {
    ferry_device *device = ferry_queue_device(own->queue);
    lease_list *list = &lists[device->index];
    end_finished(list, lasting_leases - 1, leases_tried);
    blocks taken;
    if (!take_blocks(&taken, call, device)) {
        return false;
    }
    pthread_mutex_lock(&lists_lock);
    pthread_mutex_lock(&own->lock);
    if (own->held.on_device == NULL) {
        char *begin = taken.on_device->region.begin;
        size_t zeroed = zeroed_bytes(device);
        own->workspace = (ferry_workspace){{(void *)begin, begin + zeroed, NULL, NULL},
                                           taken.pinned->region.begin};
        if (zeroed > ferry_alignment) {
            own->workspace.on_device.tile_status = begin + ferry_alignment;
            own->workspace.on_device.totals = (void *)(begin + zeroed - ferry_detail_totals_bytes);
        }
        own->held = taken;
        taken = (blocks){0};
        enlist(list, own);
    }
    pthread_mutex_unlock(&own->lock);
    pthread_mutex_unlock(&lists_lock);
    give_back(taken);
    if (list->count > lasting_leases) {
        (void)ferry_timer_start(&timer);
    }
    return true;
}

/* It is never run. */
typedef struct holder_command {
    ferry_command base;
    lease *lease;
} holder_command;

static void let_go(ferry_command *command) {
    lease *own = ((holder_command *)command)->lease;
    uint64_t position = ferry_queue_position(own->queue);
    pthread_mutex_lock(&own->lock);
    own->needed_through = own->needed_through > position ? own->needed_through : position;
    bool is_last = --own->holders == 0 && own->is_orphan;
    pthread_mutex_unlock(&own->lock);
    if (is_last) {
        free_lease(own);
    }
}

const ferry_workspace *ferry_hold_workspace(const char *call, ferry_queue *queue,
                                            ferry_command **holders) {
    static const ferry_command_type type = {.retire = let_go};
    for (const ferry_command *each = *holders; each != NULL; each = each->next) {
        if (each->type == &type) {
            return &((const holder_command *)each)->lease->workspace;
        }
    }
    lease *own = lease_of(call, queue);
    holder_command *holder =
        own != NULL ? ferry_command_create(call, &type, ferry_worker_any, sizeof *holder) : NULL;
    if (holder == NULL) {
        return NULL;
    }
    holder->lease = own;
    holder->base.next = *holders;
    *holders = &holder->base;
    pthread_mutex_lock(&own->lock);
    own->holders++;
    bool has_blocks = own->held.on_device != NULL;
    pthread_mutex_unlock(&own->lock);
    return has_blocks || begin_lease(own, call) ? &own->workspace : NULL;
}

static ferry_kernel_error_cell *new_error(const char *call, const ferry_queue *queue) {
    ferry_kernel_error_cell *kernel_error =
        ferry_allocate(call, ferry_queue_device(queue), sizeof(ferry_kernel_error_cell[2]), true,
                       ferry_origin_internal);
    if (kernel_error == NULL) {
        return NULL;
    }
    const size_t flag_bytes = sizeof(ferry_detail_stop_flag);
    bool needs_flag = !ferry_queue_stream(queue)->backend->reports_failures;
    void *flag = needs_flag ? ferry_allocate(call, ferry_queue_device(queue), flag_bytes, false,
                                             ferry_origin_internal)
                            : NULL;
    atomic_init(&kernel_error[0], 0);
    atomic_init(&kernel_error[1], (uintptr_t)flag);
    if (needs_flag &&
        (flag == NULL || !write_zeros(call, ferry_queue_device(queue), flag, flag_bytes))) {
        free_error(kernel_error);
        return NULL;
    }
    return kernel_error;
}

ferry_kernel_error_cell *ferry_make_kernel_error(const char *call, ferry_queue *queue) {
    lease *own = lease_of(call, queue);
    ferry_kernel_error_cell *kept = own != NULL ? own->kernel_error : NULL;
    if (own == NULL || kept != NULL) {
        return kept;
    }
    ferry_kernel_error_cell *made = new_error(call, queue);
    if (made != NULL && atomic_compare_exchange_strong(&own->kernel_error, &kept, made)) {
        return made;
    }
    free_error(made);
    return kept;
}
