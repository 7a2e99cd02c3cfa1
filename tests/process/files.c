/* What a process leaves behind. */
#include "support/test.h"

#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int print_if_temporary(struct dl_phdr_info *loaded, size_t bytes, void *unused) {
    (void)bytes, (void)unused;
    if (strstr(loaded->dlpi_name, "/tmpfile_") != NULL) {
        assert_int_equal(access(loaded->dlpi_name, F_OK), 0);
        puts(loaded->dlpi_name);
    }
    return 0;
}

CHILD_PROGRAM(list_image_files) {
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    expect_ok(enqueue_step(queue, device_zeros(queue, sizeof(uint32_t)), 1, 1));
    expect_ok(ferry_queue_wait(queue));
    dl_iterate_phdr(print_if_temporary, NULL);
}

TEST_ON(ON_CPU, the_images_of_cpu_devices_do_not_outlast_the_process) {
    const char *names = output_of_child(device, list_image_files, HIDE_GPUS);
    char name[256];
    int length = 0;
    assert_true(*names != '\0');
    for (; sscanf(names, "%255s%n", name, &length) == 1; names += length) {
        assert_int_not_equal(access(name, F_OK), 0);
    }
}
