#include "memory/describe.h"

#include "device/device.h"
#include "memory/foreign.h"

#include <stdio.h>

ferry_description ferry_describe_region(const ferry_region *region) {
    static const char *const nouns[] = {
        [ferry_origin_alloc] = "allocation", [ferry_origin_buffer] = "buffer",
        [ferry_origin_internal] = "block",   [ferry_origin_cached] = "allocation",
        [ferry_origin_pinned] = "array",     [ferry_origin_foreign] = "allocation",
        [ferry_origin_view] = "mapping",     [ferry_origin_registered] = "registered array"};
    const ferry_device *device = region->pinned ? ferry_host_device() : region->device;
    ferry_description description;
    bool has_label = region->label.text[0] != '\0';
    (void)snprintf(description.text, sizeof description.text,
                   "the %s%s%s%s%s of %zu bytes at %p on %s", region->pinned ? "pinned " : "",
                   nouns[region->origin], has_label ? " \"" : "", region->label.text,
                   has_label ? "\"" : "", region->bytes, (void *)region->begin,
                   device != NULL ? device->name : "a GPU that Ferry cannot use");
    return description;
}

ferry_description ferry_describe_pointer(const void *pointer) {
    ferry_region region;
    if (ferry_find_memory(&region, pointer)) {
        return ferry_describe_region(&region);
    }
    ferry_description description;
    (void)snprintf(description.text, sizeof description.text, "the pageable memory at %p", pointer);
    return description;
}
