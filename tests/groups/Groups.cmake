# The suite of group kernels. One of its topics runs gdb.
ferry_add_suite(groups)

set_property(SOURCE groups/debugger.c APPEND PROPERTY COMPILE_OPTIONS -Xarch_host -g)
set_tests_properties(groups.debugger PROPERTIES LABELS toolchain)
