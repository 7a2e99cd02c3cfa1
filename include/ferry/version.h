/** @file
 * The version of the headers, and that of the library. The build reads its version from here.
 */
#ifndef FERRY_VERSION_H
#define FERRY_VERSION_H

#include <ferry/detail/base.h>

/** The first number of the headers' version. */
#define FERRY_VERSION_MAJOR 0
/** The second. */
#define FERRY_VERSION_MINOR 2
/** The third. */
#define FERRY_VERSION_PATCH 0

/** Whether the headers are of that version or a later one. It works in `#if`. */
#define FERRY_VERSION_AT_LEAST(major, minor, patch)                                                \
    (FERRY_DETAIL_VERSION(FERRY_VERSION_MAJOR, FERRY_VERSION_MINOR, FERRY_VERSION_PATCH) >=        \
     FERRY_DETAIL_VERSION(major, minor, patch))

/** The version of the headers as a string literal, in the form "major.minor.patch". */
#define FERRY_VERSION_STRING                                                                       \
    FERRY_DETAIL_STRING(FERRY_VERSION_MAJOR)                                                       \
    "." FERRY_DETAIL_STRING(FERRY_VERSION_MINOR) "." FERRY_DETAIL_STRING(FERRY_VERSION_PATCH)

/** The FERRY_VERSION_STRING that the library was built with. Does not block or fail. */
FERRY_DETAIL_API const char *ferry_version(void);

#define FERRY_DETAIL_VERSION(major, minor, patch) ((major) * 1000000 + (minor) * 1000 + (patch))

#endif
