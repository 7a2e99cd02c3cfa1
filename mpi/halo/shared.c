/* Pinned memory that two ranks of a node share, so that one unpacks where the other has packed.
 *
 * It is not an MPI window, which fails for the whole node, or hangs, when /dev/shm is small.
 */
#include "device/device.h"
#include "halo/plan.h"

#include <fcntl.h>
#include <ferry/memory.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

enum { name_bytes = 48, boxes_per_link = 4 };

/* Whole pages, since the driver pins no less. */
static size_t mapping_bytes(const ferry_halo_link *link) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return ((boxes_per_link * link->bytes) + page - 1) / page * page;
}

/* Returns a file, or -1 and no name. Taking its pages now avoids a SIGBUS if they run out. */
static int create_file(char name[name_bytes], size_t bytes) {
    unsigned long long random[2];
    if (getrandom(random, sizeof random, 0) != sizeof random) {
        return -1;
    }
    (void)snprintf(name, name_bytes, "/ferry-%016llx%016llx", random[0], random[1]);
    int file = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
    if (file >= 0 && posix_fallocate(file, 0, (off_t)bytes) != 0) {
        (void)shm_unlink(name);
        (void)close(file);
        file = -1;
    }
    if (file < 0) {
        name[0] = '\0';
    }
    return file;
}

/* Closes the file. Returns NULL if anything fails. */
static char *map_and_pin(int file, size_t bytes) {
    if (file < 0) {
        return NULL;
    }
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    (void)close(file);
    if (memory == MAP_FAILED) {
        return NULL;
    }
    const ferry_device *gpu = ferry_first_gpu();
    if ((gpu != NULL && gpu->backend->pin == NULL) || ferry_pin(memory, bytes, 1) != FERRY_OK) {
        (void)munmap(memory, bytes);
        return NULL;
    }
    return memory;
}

static ferry_status trade(const char *call, const ferry_halo *halo, const ferry_halo_link *link,
                          void *value, int bytes) {
    return ferry_mpi_call(call, MPI_Sendrecv_replace, value, bytes, MPI_BYTE, link->rank,
                          ferry_halo_tag_sharing, link->rank, ferry_halo_tag_sharing, halo->comm,
                          MPI_STATUS_IGNORE);
}

ferry_status ferry_halo_share(ferry_halo_link *link, const char *call, const ferry_halo *halo) {
    bool willing = halo->route == FERRY_HALO_SHARED && link->bytes > 0;
    bool makes_file = halo->rank < link->rank;
    char name[name_bytes] = "";
    int file = willing && makes_file ? create_file(name, mapping_bytes(link)) : -1;
    char told[name_bytes];
    memcpy(told, name, sizeof told);
    ferry_status status = trade(call, halo, link, told, sizeof told);
    if (status == FERRY_OK && willing && told[0] != '\0') {
        file = shm_open(told, O_RDWR, 0);
    }
    link->mapping = map_and_pin(file, mapping_bytes(link));
    bool both_have_it = link->mapping != NULL;
    if (status == FERRY_OK) {
        status = trade(call, halo, link, &both_have_it, sizeof both_have_it);
    }
    if (name[0] != '\0') {
        (void)shm_unlink(name);
    }
    link->is_shared = status == FERRY_OK && link->mapping != NULL && both_have_it;
    for (size_t parity = 0; link->is_shared && parity < 2; parity++) {
        link->outbox[parity] = link->mapping + (((2 * parity) + makes_file) * link->bytes);
        link->inbox[parity] = link->mapping + (((2 * parity) + !makes_file) * link->bytes);
    }
    return status;
}

ferry_status ferry_halo_unshare(ferry_halo_link *link, ferry_queue *queue) {
    if (link->mapping == NULL) {
        return FERRY_OK;
    }
    ferry_status status = ferry_unpin(queue, link->mapping);
    (void)munmap(link->mapping, mapping_bytes(link));
    return status;
}
