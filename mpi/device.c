/* Deals a node's devices out to its ranks. */
#include "device/device.h"
#include "base/call.h"
#include "base/settings.h"
#include "combine.h"

#include <stdlib.h>
#include <string.h>

static bool names_one_device(const char *name) {
    if (name == NULL && ferry_variable_is("FERRY_DEVICE", "")) {
        return !ferry_variable_is("OMP_DEFAULT_DEVICE", "");
    }
    const char *text = name != NULL ? name : getenv("FERRY_DEVICE");
    return text != NULL && strchr(text, ':') != NULL;
}

/* The devices of a kind have consecutive indices. */
static ferry_device *take_in_turn(const ferry_device *model, size_t place) {
    size_t first = model->index;
    size_t end = first + 1;
    while (first > 0 && ferry_device_get(first - 1)->kind == model->kind) {
        first--;
    }
    while (end < ferry_device_count() && ferry_device_get(end)->kind == model->kind) {
        end++;
    }
    return ferry_device_get(first + (place % (end - first)));
}

ferry_device *ferry_mpi_device_find(MPI_Comm comm, const char *name) {
    FERRY_CALL();
    ferry_mpi_seat seat;
    if (ferry_mpi_check_comm(__func__, comm) != FERRY_OK ||
        ferry_mpi_find_seat(&seat, __func__, comm) != FERRY_OK) {
        return NULL;
    }
    ferry_device *device = ferry_device_find(name);
    if (ferry_mpi_agree(__func__, comm, device != NULL ? FERRY_OK : ferry_failed_status()) !=
        FERRY_OK) {
        return NULL;
    }
    return device == NULL || names_one_device(name) ? device
                                                    : take_in_turn(device, (size_t)seat.place);
}
