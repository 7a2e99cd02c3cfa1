!> Ferry for Fortran. Each function is the C one of its name, whose header says what it does and how
!> it fails, with sizes and types taken from the arrays, and options as optional arguments.
!>
!> A call that is given ordinary Fortran memory waits for its work. One that is given only device
!> and pinned memory does not block.

! Arrays go to C as descriptors, so no section is ever packed into a temporary. Each function needs
! an interface body of its own: through procedure(), gfortran 12 passes some arrays unconverted.
#define INPUT type(*), dimension(..), target, intent(in)
#define OUTPUT type(*), dimension(..), target, intent(inout)

! Fortran's preprocessor has no ##.
#define AS_IT_IS(name) name
#define TYPED(name) AS_IT_IS(name)SUFFIX
#define RANKED(name) AS_IT_IS(name)AS_IT_IS(SUFFIX)RANK_SUFFIX

module ferry
    use, intrinsic :: iso_c_binding, only: c_associated, c_bool, c_char, c_double, c_f_pointer, &
        c_float, c_funptr, c_int, c_int8_t, c_int16_t, c_int32_t, c_int64_t, c_null_char, &
        c_null_ptr, c_ptr, c_size_t
    implicit none

    ! As in shim/memory.c.
    integer(c_int), parameter, private :: to_alloc = 0, to_alloc_pinned = 1, to_clone = 2, &
                                          to_free = 3, to_map = 4
    private :: from_c

#include "types.inc"
#include "queues.inc"
#include "memory.inc"
#include "buffers.inc"
#include "copies.inc"
#include "reductions.inc"
#include "orderings.inc"
#include "finds.inc"
#include "columns.inc"
#include "linear.inc"
#include "random.inc"
#include "wrapped.inc"
#define DECLARING
#include "each_type.inc"
#undef DECLARING

contains

#include "wrappers.inc"
#include "each_type.inc"

end module
