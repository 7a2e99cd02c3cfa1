/* Holds no code, but has an image for each kind of device.
 *
 * Clang takes device code out of a static library only for the devices that some object on the link
 * line has an image for. Without this, a program whose kernels are all in static libraries would
 * link, and abort at its first launch.
 */

/* Each kernel refers to this, so that a link by another compiler fails and names the remedy. That
 * compiler would drop the kernel's device code. */
extern const char ferry_link_kernels_with_clang_and_the_flags_of_ferry;
__attribute__((weak)) const char ferry_link_kernels_with_clang_and_the_flags_of_ferry = 0;

/* The plugin gives this its value on a GPU. OpenMP can find it, and so Ferry can find the variables
 * in libomptarget's copy of the image. */
#pragma omp begin declare target
extern const void *ferry_variable_list;
__attribute__((weak, visibility("protected"))) const void *ferry_variable_list;
#pragma omp end declare target
