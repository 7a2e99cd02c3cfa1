/* The device table. */
#include "backends/contract.h"

enum { BYTES = 10007 };

static const uint8_t *read_back(ferry_copy_side side, size_t bytes) {
    uint8_t *host = host_zeros(bytes);
    assert_true(ferry_copy_now(pageable_side(host), side, bytes));
    return host;
}

DEVICE_TEST(each_kind_of_device_has_its_back_end) {
    static const char *const names[] = {[FERRY_DEVICE_HOST] = "host",
                                        [FERRY_DEVICE_CPU] = "openmp",
                                        [FERRY_DEVICE_GPU] = TEST_HAVE_CUDA ? "cuda" : "openmp"};
    assert_string_equal(device->backend->name, names[device->kind]);
    assert_true(device->model[0] != '\0');
    assert_true(device->compute_units > 0);
    assert_true(device->backend->streams->max_shared_bytes(device) >= device->max_shared_bytes);
    assert_true(device->backend->free_memory(device) <= device->memory_total);
    assert_null(ferry_device_fault(device));
    assert_ptr_equal(ferry_streams_for(device, FERRY_QUEUE_TASK_ENGINE), &ferry_openmp_streams);
}

DEVICE_TEST(memory_keeps_what_is_copied_to_it) {
    uint8_t *data = random_bytes(BYTES);
    ferry_copy_side first = side_on(device, BYTES, false);
    ferry_copy_side second = side_on(device, BYTES, false);
    ferry_copy_side pinned = side_on(device, BYTES, true);
    assert_true(ferry_copy_now(first, pageable_side(data), BYTES));
    assert_true(ferry_copy_now(second, first, BYTES));
    assert_true(ferry_copy_now(pinned, second, BYTES));
    assert_memory_equal(pinned.pointer, data, BYTES);
}

DEVICE_TEST(set_writes_its_bytes_and_no_others) {
    static const size_t lengths[] = {1, 4096, 4097, BYTES - 2};
    ferry_copy_side side = side_on(device, BYTES, false);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        uint8_t *expected = random_bytes(BYTES);
        assert_true(ferry_copy_now(side, pageable_side(expected), BYTES));
        assert_true(device->backend->set(device, moved_by(side, 1).pointer, 0x5A, lengths[i]));
        memset(expected + 1, 0x5A, lengths[i]);
        assert_memory_equal(read_back(side, BYTES), expected, BYTES);
    }
}

DEVICE_TEST(a_strided_copy_leaves_its_gaps_alone) {
    enum { RUN = 13, ROWS = 5, PLANES = 3, PITCH = 20, PLANE_PITCH = 107 };
    uint8_t *expected = random_bytes(BYTES);
    ferry_strided_copy copy = {side_on(device, BYTES, false), pageable_side(random_bytes(BYTES)),
                               RUN, ROWS, PLANES};
    assert_true(ferry_copy_now(copy.dst, pageable_side(expected), BYTES));
    copy.dst.pitch = PITCH;
    copy.dst.plane_pitch = PLANE_PITCH;
    copy.src.pitch = RUN;
    copy.src.plane_pitch = (size_t)RUN * ROWS;
    expect_ok(ferry_run_copy("a copy", &copy));
    for (size_t row = 0; row < (size_t)ROWS * PLANES; row++) {
        memcpy(expected + (row / ROWS * PLANE_PITCH) + (row % ROWS * PITCH),
               moved_by(copy.src, row * RUN).pointer, RUN);
    }
    assert_memory_equal(read_back(copy.dst, BYTES), expected, BYTES);
}

DEVICE_TEST(an_association_lasts_until_it_is_ended) {
    const char *host = host_zeros(BYTES);
    assert_null(ferry_mapped_on(device, host));
    if (device->kind != FERRY_DEVICE_HOST) {
        ferry_copy_side twin = side_on(device, BYTES, false);
        assert_true(device->backend->associate(device, host, twin.pointer, BYTES));
        assert_ptr_equal(ferry_mapped_on(device, host + 5), moved_by(twin, 5).pointer);
        device->backend->disassociate(device, host);
        assert_null(ferry_mapped_on(device, host));
    }
}

DEVICE_TEST(a_driver_tells_the_kinds_of_memory_apart) {
    const ferry_device_backend *backend = device->backend;
    assert_int_equal(backend->classify != NULL, backend->pin != NULL);
    if (backend->classify == NULL || backend->pin == NULL) {
        return;
    }
    ferry_copy_side own = side_on(device, BYTES, false);
    ferry_memory_class found = backend->classify(device, moved_by(own, 9).pointer);
    assert_int_equal(found.kind, ferry_class_device);
    assert_ptr_equal(found.device, device);
    assert_ptr_equal(found.begin, own.pointer);
    assert_true(backend->reaches(device, own.pointer));

    char *host = host_zeros(BYTES);
    assert_int_equal(backend->classify(device, host).kind, ferry_class_pageable);
    assert_null(backend->pin(device, host, BYTES));
    assert_true(ferry_class_is_pinned(backend->classify(device, host), host, BYTES));
    backend->unpin(device, host);
    assert_int_equal(backend->classify(device, host).kind, ferry_class_pageable);
}
