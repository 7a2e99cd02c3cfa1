/* To load an image on a CPU device, libomptarget writes it to a file, and never removes that. A
 * debugger reads the file, so it stays until the process ends. */
#include <fnmatch.h>
#include <link.h>
#include <unistd.h>

static pid_t owner;

static int remove_if_image(struct dl_phdr_info *loaded, size_t bytes, void *unused) {
    (void)bytes, (void)unused;
    const char *pattern = __clang_major__ >= 23 ? "*/tmpfile-??????.tmp" : "/tmp/tmpfile_??????";
    if (fnmatch(pattern, loaded->dlpi_name, 0) == 0) {
        (void)unlink(loaded->dlpi_name);
    }
    return 0;
}

__attribute__((constructor)) static void note_owner(void) {
    owner = getpid();
}

__attribute__((destructor)) static void remove_image_files(void) {
    if (FERRY_DETAIL_HAVE_CPU_DEVICES && getpid() == owner) {
        (void)dl_iterate_phdr(remove_if_image, NULL);
    }
}
