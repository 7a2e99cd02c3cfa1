/* Tests for CTest to run the runner on. tests/CMakeLists.txt says how each run must end. */
#include "support/test.h"

TEST(is_skipped) {
    skip();
}

TEST(has_a_host) {
    expect_made(ferry_device_find("host"));
}
