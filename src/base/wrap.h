/* The names that the linker's --wrap gives a function and its wrapper. cmake/FerryWrappers.cmake
 * lists those functions. The real one is absent in a build that does not wrap it. */
#ifndef FERRY_BASE_WRAP_H
#define FERRY_BASE_WRAP_H

#define FERRY_WRAPPER(name) __asm__("__wrap_" #name)
#define FERRY_REAL(name) __asm__("__real_" #name) __attribute__((weak))

#endif
