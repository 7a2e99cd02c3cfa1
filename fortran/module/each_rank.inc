! Includes pointers.inc for each rank. With an assumed rank, gfortran would read the undefined
! pointer that is to be allocated, and warn the caller.

#ifdef DECLARING
interface
    integer(c_int) function TYPED(ferry_fortran_pointer_)(queue, action, array, from, lower) &
            bind(C)
        import
        type(ferry_queue), value :: queue
        integer(c_int), value :: action
        ELEMENT, pointer :: array(..)
        INPUT, optional :: from, lower
    end function
end interface
#endif

#define DIMENSIONS
#define RANK_SUFFIX _0
#include "pointers.inc"
#define DIMENSIONS (:)
#define RANK_SUFFIX _1
#include "pointers.inc"
#define DIMENSIONS (:,:)
#define RANK_SUFFIX _2
#include "pointers.inc"
#define DIMENSIONS (:,:,:)
#define RANK_SUFFIX _3
#include "pointers.inc"
#define DIMENSIONS (:,:,:,:)
#define RANK_SUFFIX _4
#include "pointers.inc"
#define DIMENSIONS (:,:,:,:,:)
#define RANK_SUFFIX _5
#include "pointers.inc"
#define DIMENSIONS (:,:,:,:,:,:)
#define RANK_SUFFIX _6
#include "pointers.inc"
#define DIMENSIONS (:,:,:,:,:,:,:)
#define RANK_SUFFIX _7
#include "pointers.inc"

#undef ELEMENT
#undef SUFFIX
