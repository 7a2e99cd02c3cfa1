/* What an object with kernels asks of the program's link. */
#ifndef FERRY_DETAIL_KERNEL_LINKING_H
#define FERRY_DETAIL_KERNEL_LINKING_H

#include <ferry/detail/base.h>

/* Only Clang links device code, and only Clang gets the object that defines this. */
#ifdef FERRY_DETAIL_HAVE_ANCHOR
#ifdef __cplusplus
extern "C" {
#endif
extern __attribute__((visibility("hidden")))
const char ferry_link_kernels_with_clang_and_the_flags_of_ferry;
#ifdef __cplusplus
}
#endif
#define FERRY_DETAIL_ANCHOR (&ferry_link_kernels_with_clang_and_the_flags_of_ferry)
#else
#define FERRY_DETAIL_ANCHOR NULL
#endif

/* Clang lists an object's regions in a section that nothing refers to, which lld's --gc-sections
 * would drop. So a section that is marked to be retained refers to it. cmake/link.cfg serves the
 * objects that include no header of Ferry's, but cannot once their symbols are made local. */
#if !defined(__NVPTX__) && !defined(__AMDGCN__) && __clang_major__ == 19
__asm__(".pushsection omp_offloading_entries, \"aw\", @progbits\n"
        "1:\n"
        ".section .rodata.ferry_regions, \"aR\", @progbits\n"
        ".long 1b - .\n"
        ".popsection");
#endif

#endif
