/* Until as_c_end.h, C++ takes C's initialisers without a warning. Clang gives them C's meaning. */
#ifdef __cplusplus
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc99-extensions"
#pragma clang diagnostic ignored "-Wc++20-designator"
#pragma clang diagnostic ignored "-Wmissing-field-initializers"
#endif
