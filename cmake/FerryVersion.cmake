# Sets ferry_header_version from ferry/version.h, the one place that states the version.

set(version_header "${CMAKE_CURRENT_LIST_DIR}/../include/ferry/version.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${version_header}")
file(STRINGS "${version_header}" version_parts REGEX "^#define FERRY_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM version_parts REPLACE "^.* " "")
list(JOIN version_parts . ferry_header_version)
