/* Local variables whose addresses escape. LLVM 19 would delete such a kernel's body. */
#include "elsewhere.h"
#include "support/test.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { ITEMS = 1000 };

/* It is in the program only if the GPU's code has kept the statement that reads it. */
#ifdef __NVPTX__
#define MARK "G: the body of an escaping kernel"
#else
#define MARK "H: the body of an escaping kernel"
#endif

static inline void lends_its_array(ferry_item it, uint32_t *out) {
    size_t i = ferry_global_id(it, 0);
    uint32_t held[HELD];
    count_from(held, (uint32_t)i);
    out[i] = held[i % HELD];
}
FERRY_KERNEL(lends_its_array, uint32_t *);

static inline void publishes_its_array(ferry_item it, uint32_t *out, volatile uintptr_t *slots) {
    size_t i = ferry_global_id(it, 0);
    uint32_t held[HELD];
    slots[i] = (uintptr_t)held;
    count_from((uint32_t *)slots[i], (uint32_t)i);
    out[i] = held[i % HELD] + (MARK[held[0] % (sizeof MARK - 1)] == (char)out[i]);
    slots[i] = 0;
}
FERRY_GROUP_KERNEL(publishes_its_array, uint32_t *, volatile uintptr_t *);

DEVICE_TEST(a_kernel_may_let_the_address_of_a_local_array_escape) {
    uint32_t expected[ITEMS];
    for (uint32_t i = 0; i < ITEMS; i++) {
        expected[i] = i + i % HELD;
    }
    uint32_t *out = device_zeros(queue, sizeof expected);
    expect_ok(lends_its_array_launch(queue, ferry_range_1d(ITEMS), out));
    expect_contents(queue, out, expected, sizeof expected);

    out = device_zeros(queue, sizeof expected);
    expect_ok(publishes_its_array_launch(queue, ferry_range_1d(ITEMS), out,
                                         device_array(queue, ITEMS * sizeof(uintptr_t))));
    expect_contents(queue, out, expected, sizeof expected);
}

#if TEST_HAVE_NVPTX
TEST(the_gpus_code_keeps_the_body_of_such_a_kernel) {
    static volatile char first = 'G';
    char mark[] = MARK;
    mark[0] = first;
    FILE *program = expect_made(fopen("/proc/self/exe", "re"));
    struct stat facts;
    assert_int_equal(fstat(fileno(program), &facts), 0);
    size_t bytes = (size_t)facts.st_size;
    void *image = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, fileno(program), 0);
    (void)fclose(program);
    assert_ptr_not_equal(image, MAP_FAILED);
    bool is_there = memmem(image, bytes, mark, strlen(mark)) != NULL;
    munmap(image, bytes);
    assert_true(is_there);
}
#endif
