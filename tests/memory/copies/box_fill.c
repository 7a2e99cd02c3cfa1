/* ferry_fill_box(). */
#include "boxes.h"

static void fill_both(ferry_queue *queue, mirrored array, ferry_pitched at, const char *value,
                      ferry_extent extent, size_t elem_size) {
    expect_ok(ferry_fill_box(queue, at, value, extent, elem_size));
    for (size_t z = 0; z < extent.size[2]; z++) {
        for (size_t y = 0; y < extent.size[1]; y++) {
            char *row = row_of(in_mirror(at, array), y, z, elem_size);
            for (size_t x = 0; x < extent.size[0]; x++) {
                memcpy(row + x * elem_size, value, elem_size);
            }
        }
    }
}

DEVICE_TEST(random_boxes_are_filled_in_any_memory) {
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        mirrored array = mirrored_array(queue, kind, ROOM_FOR_A_BOX);
        for (int round = 0; round < 300; round++) {
            test_case("round %d in %s memory", round, memory_kind_name(kind));
            ferry_box_transfer box = random_copy(array.actual, array.actual);
            char *value = random_bytes(box.elem_size);
            if (round % 4 == 0) {
                memset(value, value[0], box.elem_size);
            }
            fill_both(queue, array, box.dst, value, box.extent, box.elem_size);
            expect_mirrored(queue, array);
        }
    }
}

DEVICE_TEST(large_boxes_and_large_elements_are_filled) {
    mirrored array = mirrored_array(queue, MEMORY_DEVICE, (size_t)4096 * 4200);
    const char *value = random_bytes(5000);
    fill_both(queue, array, ferry_pitched_at(ferry_pitched_2d(array.actual, 2048), 3, 1, 0), value,
              ferry_extent_2d(2040, 4198), 2);
    fill_both(queue, array, ferry_pitched_3d(array.actual + 1, 3, 14), value,
              ferry_extent_3d(2, 4, 5), 5000);
    expect_mirrored(queue, array);
}

/* A method that wrote back the bytes around its box would undo the other queue's. */
DEVICE_TEST(two_queues_write_interleaved_boxes_at_once) {
    enum { PITCH = 7, ROWS = 20000 };
    ferry_queue *queues[] = {queue, test_queue(device, 0)};
    mirrored src = mirrored_array(queue, MEMORY_PAGEABLE, (size_t)PITCH * ROWS);
    for (memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        mirrored array = mirrored_array(queue, kind, src.bytes);
        for (size_t round = 0; round < 6; round++) {
            test_case("round %zu in %s memory", round, memory_kind_name(kind));
            gate *held[] = {close_gate(queues[0]), close_gate(queues[1])};
            for (size_t x = 0; x < PITCH; x++) {
                const ferry_box_transfer column = {ferry_pitched_2d(array.actual + x, PITCH),
                                                   ferry_pitched_2d(src.actual + round, PITCH),
                                                   ferry_extent_2d(1, ROWS), 1};
                if (round % 2) {
                    expect_ok(copy_one(queues[x % 2], column));
                    copy_in_mirrors(column, array, src);
                } else {
                    fill_both(queues[x % 2], array, column.dst, random_bytes(1), column.extent, 1);
                }
            }
            open_gate(held[0]);
            open_gate(held[1]);
            expect_ok(ferry_queue_wait(queues[1]));
            expect_mirrored(queue, array);
        }
    }
}
