/* Prints the devices that Ferry can use, and why it cannot use a GPU. */
#include <ferry/device.h>
#include <ferry/version.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { exit_usage = 2 };

static const char usage[] = "usage: ferry-info [DEVICE]\n"
                            "\n"
                            "Prints the properties of every device, or of DEVICE: gpu, gpu:1,\n"
                            "cpu, cpu:2 or host. Says why, if no GPU can be used.\n";

static bool report_failure(void) {
    fprintf(stderr, "ferry-info: %s\n", ferry_last_error());
    return false;
}

static void print_memory(const ferry_device_properties *properties) {
    const double gib = 1024.0 * 1024.0 * 1024.0;
    if (properties->memory_total == 0) {
        printf("  memory          unknown\n");
    } else {
        printf("  memory          %.1f GiB, %.1f GiB free\n",
               (double)properties->memory_total / gib, (double)properties->memory_free / gib);
    }
}

static bool print_device(const ferry_device *device) {
    static const char *const kinds[] = {
        [FERRY_DEVICE_HOST] = "host",
        [FERRY_DEVICE_CPU] = "CPU offload device",
        [FERRY_DEVICE_GPU] = "GPU",
    };
    ferry_device_properties properties;
    if (device == NULL || ferry_device_get_properties(device, &properties) != FERRY_OK) {
        return report_failure();
    }
    printf("%s\n", properties.name);
    printf("  kind            %s\n", kinds[properties.kind]);
    printf("  model           %s\n", properties.model);
    printf("  back end        %s\n", properties.backend);
    printf("  OpenMP number   %d\n", ferry_device_omp_number(device));
    print_memory(&properties);
    printf("  compute units   %zu\n", properties.compute_units);
    printf("  warp width      %zu\n", properties.warp_width);
    printf("  group size      up to %zu items\n", properties.max_group_size);
    printf("  group count     up to %zu x %zu x %zu in one launch\n", properties.max_group_count[0],
           properties.max_group_count[1], properties.max_group_count[2]);
    printf("  shared memory   up to %zu bytes for a group\n", properties.max_shared_bytes);
    return true;
}

static bool print_every_device(void) {
    printf("Ferry %s, built with Clang %d for %s.\n", ferry_version(), __clang_major__, BUILT_FOR);
    if (!KNOWS_LLVM) {
        printf(
            "It does not know that LLVM's private interface, so GPUs have the openmp back end.\n");
    }
    printf("\n");
    bool printed = true;
    for (size_t i = 0; i < ferry_device_count(); ++i) {
        printed = print_device(ferry_device_get(i)) && printed;
        printf("\n");
    }
    if (ferry_device_find("gpu") == NULL) {
        printf("No GPU can be used: %s\n", ferry_last_error());
    }
    const ferry_device *default_device = ferry_device_find(NULL);
    if (default_device == NULL) {
        return report_failure();
    }
    printf("The default device is %s.\n", ferry_device_name(default_device));
    return printed;
}

int main(int argc, char **argv) {
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fputs(usage, stderr);
        return exit_usage;
    }
    bool printed = argc == 2 ? print_device(ferry_device_find(argv[1])) : print_every_device();
    return printed ? EXIT_SUCCESS : EXIT_FAILURE;
}
