/* Runs the step of nbody.h on a random cloud, and checks every body against double precision. */
#include "nbody.h"

#include "checking.h"
#include "common.h"
#include "nbody_reference.h"

static const char usage[] = "usage: nbody [BODIES]\n"
                            "  BODIES  1 to 1000000; by default 10000\n";

static vec4 random_point(uint64_t *seed, float w) {
    vec4 point = w;
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = 2 * next_random(seed) - 1;
    }
    return point;
}

int main(int argc, char **argv) {
    if (argc > 2) {
        exit_with_usage(usage, argv[2]);
    }
    size_t n = argc > 1 ? parse_size(usage, argv[1], 1, 1000000) : 10000;
    const float dt = 0.125f;

    ferry_device *device = made(ferry_device_find(NULL));
    ferry_queue *queue = made(ferry_device_queue(device));
    printf("a step of %zu bodies, on %s\n", n, ferry_device_name(device));

    vec4 *host = made(ferry_alloc_pinned(queue, 2 * n, sizeof *host));
    uint64_t seed = 1;
    for (size_t i = 0; i < n; i++) {
        float mass = 2 * next_random(&seed) / (float)n;
        host[i] = random_point(&seed, mass);
        host[n + i] = random_point(&seed, 0);
    }
    vec4 *expected = made(ferry_alloc_pinned(queue, 2 * n, sizeof *expected));
    nbody_reference(bodies_in(expected, n), bodies_in(host, n), n, dt);

    vec4 *now = made(ferry_clone(queue, host, 2 * n, sizeof *now));
    vec4 *next = made(ferry_alloc(queue, 2 * n, sizeof *next));
    check(nbody_step(queue, bodies_in(next, n), bodies_in(now, n), n, dt));
    check(ferry_copy(queue, host, next, 2 * n * sizeof *host));
    check(ferry_queue_wait(queue));

    size_t wrong = 0;
    for (size_t i = 0; i < 2 * n; i++) {
        for (int axis = 0; axis < 4; axis++) {
            wrong += !(fabsf(host[i][axis] - expected[i][axis]) <= nbody_tolerance(n, dt));
        }
    }

    check(ferry_free(queue, next));
    check(ferry_free(queue, now));
    check(ferry_free(queue, expected));
    check(ferry_free(queue, host));
    return verdict(wrong, 8 * n);
}
