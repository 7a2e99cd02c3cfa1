/* ferry_copy_boxes(). */
#include "boxes.h"

/* More than one launch holds. */
enum { COPIES = 70 };

DEVICE_TEST(a_batch_mixes_shapes_sizes_and_directions) {
    mirrored arrays[2][MEMORY_KINDS];
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        arrays[0][kind] = mirrored_array(queue, kind, (size_t)COPIES * ROOM_FOR_A_BOX);
        arrays[1][kind] = mirrored_array(queue, kind, ROOM_FOR_A_BOX);
    }
    static const size_t counts[] = {2, 31, 32, 33, COPIES};
    for (size_t round = 0; round < 2 * COUNT_OF(counts); round++) {
        size_t count = counts[round / 2];
        test_case("%zu copies, round %zu", count, round);
        ferry_box_transfer copies[COPIES];
        for (size_t i = 0; i < count; i++) {
            mirrored dst = arrays[0][round % 2 ? random_below(MEMORY_KINDS) : MEMORY_DEVICE];
            mirrored src = arrays[1][round % 2 ? random_below(MEMORY_KINDS) : MEMORY_DEVICE];
            copies[i] = random_copy(dst.actual + i * ROOM_FOR_A_BOX, src.actual);
            copies[i].extent.size[1] *= round % 2 == 0 || i % 9 != 1;
            copy_in_mirrors(copies[i], dst, src);
        }
        expect_ok(ferry_copy_boxes(queue, copies, count));
        for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
            expect_mirrored(queue, arrays[0][kind]);
        }
    }
}

DEVICE_TEST(a_batch_reaches_every_device) {
    size_t count = ferry_device_count();
    mirrored pinned = mirrored_array(queue, MEMORY_PINNED, ROOM_FOR_A_BOX);
    mirrored *arrays = host_zeros(count * sizeof *arrays);
    ferry_box_transfer *copies = host_zeros(count * sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        arrays[i] =
            mirrored_array(test_queue(ferry_device_get(i), 0), MEMORY_DEVICE, ROOM_FOR_A_BOX);
        copies[i] = random_copy(arrays[i].actual, pinned.actual);
        copy_in_mirrors(copies[i], arrays[i], pinned);
    }
    expect_ok(ferry_copy_boxes(queue, copies, count));
    for (size_t i = 0; i < count; i++) {
        expect_mirrored(queue, arrays[i]);
    }
}

/* The largest box that shares a launch, and the smallest that does not. */
DEVICE_TEST(a_batch_takes_large_boxes) {
    enum { PITCH = 2051, BYTES = PITCH * 1025 };
    mirrored dst = mirrored_array(queue, MEMORY_DEVICE, BYTES);
    mirrored src = mirrored_array(queue, MEMORY_DEVICE, BYTES);
    const ferry_box_transfer copies[] = {
        {ferry_pitched_2d(dst.actual, PITCH), ferry_pitched_2d(src.actual + 5, PITCH),
         ferry_extent_2d(1023, 1025), 1},
        {ferry_pitched_2d(dst.actual + 1024, PITCH), ferry_pitched_2d(src.actual, 1025),
         ferry_extent_2d(1024, 1024), 1}};
    expect_ok(ferry_copy_boxes(queue, copies, 2));
    copy_in_mirrors(copies[0], dst, src);
    copy_in_mirrors(copies[1], dst, src);
    expect_mirrored(queue, dst);
}

enum { SIDE = 40, FULL = SIDE + 2, CELLS = FULL * FULL * FULL, REGIONS = 26 };

/* From the cells inside each face, edge and corner, to the ghosts on the far side. */
static void describe_periodic_halo(ferry_box_transfer *copies, void *cells) {
    static const size_t sources[] = {SIDE, 1, 1};
    static const size_t ghosts[] = {0, 1, SIDE + 1};
    ferry_pitched field = ferry_pitched_packed(cells, ferry_extent_3d(FULL, FULL, FULL));
    for (size_t i = 0; i < REGIONS; i++) {
        copies[i] = (ferry_box_transfer){field, field, .elem_size = sizeof(double)};
        for (size_t dim = 0, way = i + (i >= REGIONS / 2); dim < 3; dim++, way /= 3) {
            copies[i].dst.origin[dim] = ghosts[way % 3];
            copies[i].src.origin[dim] = sources[way % 3];
            copies[i].extent.size[dim] = way % 3 == 1 ? SIDE : 1;
        }
    }
}

static void wrap_around(double *cells) {
    for (size_t i = 0; i < CELLS; i++) {
        size_t from = 0;
        for (size_t stride = 1; stride < CELLS; stride *= FULL) {
            from += ((i / stride % FULL + SIDE - 1) % SIDE + 1) * stride;
        }
        memmove(&cells[i], &cells[from], sizeof *cells);
    }
}

DEVICE_TEST(a_periodic_halo_is_one_call_within_its_array) {
    mirrored field = mirrored_array(queue, MEMORY_DEVICE, CELLS * sizeof(double));
    ferry_box_transfer copies[REGIONS];
    describe_periodic_halo(copies, field.actual);
    expect_ok(ferry_copy_boxes(queue, copies, REGIONS));
    wrap_around((void *)field.expected);
    expect_mirrored(queue, field);

    copies[20].extent.size[0]++;
    expect_error(ferry_copy_boxes(queue, copies, REGIONS), FERRY_ERR_OVERLAP, "copies[20]");
}

DEVICE_TEST(a_recorded_halo_is_packed_and_unpacked_through_any_memory) {
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        test_case("%s memory", memory_kind_name(kind));
        mirrored field = mirrored_array(queue, MEMORY_DEVICE, CELLS * sizeof(double));
        double *packed = place(queue, kind, field.expected, field.bytes);
        ferry_box_transfer packs[REGIONS];
        ferry_box_transfer unpacks[REGIONS];
        describe_periodic_halo(packs, field.actual);
        for (size_t i = 0; i < REGIONS; i++) {
            unpacks[i] = packs[i];
            packs[i].dst = unpacks[i].src =
                ferry_pitched_packed(packed + i * SIDE * SIDE, packs[i].extent);
        }
        expect_ok(ferry_graph_begin(queue));
        expect_ok(ferry_copy_boxes(queue, packs, REGIONS));
        expect_ok(ferry_copy_boxes(queue, unpacks, REGIONS));
        ferry_graph *graph = expect_made(ferry_graph_end(queue));
        for (int replay = 0; replay < 2; replay++) {
            field.expected = random_bytes(field.bytes);
            expect_ok(ferry_copy(queue, field.actual, field.expected, field.bytes));
            expect_ok(ferry_graph_replay(queue, graph));
            expect_ok(ferry_queue_wait(queue));
            wrap_around((void *)field.expected);
            expect_mirrored(queue, field);
        }
        ferry_graph_destroy(graph);
        assert_null(ferry_queue_fallback_reason(queue));
    }
}

DEVICE_TEST(a_graph_knows_every_array_of_a_batch) {
    for (size_t lost = 0; lost < 6; lost++) {
        test_case("array %zu", lost);
        ferry_pitched arrays[6];
        ferry_box_transfer copies[3];
        for (size_t i = 0; i < 6; i++) {
            arrays[i] = ferry_pitched_2d(
                i == lost ? expect_made(ferry_alloc(queue, 8, 1)) : device_array(queue, 8), 4);
        }
        for (size_t i = 0; i < 3; i++) {
            copies[i] = (ferry_box_transfer){arrays[i], arrays[3 + i], ferry_extent_2d(2, 2), 1};
        }
        expect_ok(ferry_graph_begin(queue));
        expect_ok(ferry_copy_boxes(queue, copies, 3));
        ferry_graph *graph = expect_made(ferry_graph_end(queue));
        expect_ok(ferry_free(queue, arrays[lost].data));
        expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_ARGUMENT, "freed");
        ferry_graph_destroy(graph);
    }
}
