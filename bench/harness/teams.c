/* The variants of a plain OpenMP loop on a GPU. */
#include "harness.h"

#include <limits.h>

/* A shape gives each thread so many items, or else each compute unit so many teams. */
static const struct {
    const char *name;
    int threads;
    size_t items_in_thread, teams_in_unit;
} shapes[BENCH_TEAM_SHAPES - 1] = {
    {"128x1", 128, 1, 0},          {"256x1", 256, 1, 0},   {"256x4", 256, 4, 0},
    {"512x16", 512, 16, 0},        {"256x64", 256, 64, 0}, {"256 resident", 256, 0, 8},
    {"1024 resident", 1024, 0, 2},
};

bench_teams bench_teams_for(bench_call *call, size_t items) {
    if (call->variant == 0 || items > INT_MAX / 2) {
        return (bench_teams){0, 0};
    }
    size_t index = call->variant - 1;
    call->variant_name = shapes[index].name;
    const ferry_device_properties *device = &call->session->properties;
    if (device->kind != FERRY_DEVICE_GPU) {
        return (bench_teams){1, 1};
    }
    size_t threads = (size_t)shapes[index].threads;
    size_t in_team =
        threads * (shapes[index].items_in_thread > 0 ? shapes[index].items_in_thread : 1);
    size_t teams = (items + in_team - 1) / in_team;
    size_t resident = shapes[index].teams_in_unit * device->compute_units;
    return (bench_teams){(int)(resident > 0 && resident < teams ? resident : teams), (int)threads};
}
