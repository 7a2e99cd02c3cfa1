/* Holds no code, but has an image for each kind of device.
 *
 * Clang takes device code out of a static library only for the devices that some object on the link
 * line has an image for. Without this, a program whose kernels are all in static libraries would
 * link, and abort at its first launch.
 */
typedef int ferry_anchor;
