! ferry_alloc, ferry_alloc_pinned, ferry_clone, ferry_mapped and ferry_free, for pointers of one
! type and rank.
!
! shape and lower are integers of any kind, one for each dimension. lower defaults to 1. A failed
! allocation, and a free that succeeds, leave the pointer null.

#ifdef DECLARING
interface ferry_alloc
    module procedure RANKED(alloc_)
end interface
interface ferry_alloc_pinned
    module procedure RANKED(alloc_pinned_)
end interface
interface ferry_clone
    module procedure RANKED(clone_)
end interface
interface ferry_mapped
    module procedure RANKED(mapped_)
end interface
interface ferry_free
    module procedure RANKED(free_)
end interface
private :: RANKED(alloc_), RANKED(alloc_pinned_), RANKED(clone_), RANKED(mapped_), RANKED(free_)
#else
integer(c_int) function RANKED(alloc_)(queue, array, shape, lower) result(status)
    type(ferry_queue), intent(in) :: queue
    ELEMENT, pointer, intent(out) :: array DIMENSIONS
    INPUT, optional :: shape, lower
    nullify (array)
    status = TYPED(ferry_fortran_pointer_)(queue, to_alloc, array, shape, lower)
end function

integer(c_int) function RANKED(alloc_pinned_)(queue, array, shape, lower) result(status)
    type(ferry_queue), intent(in) :: queue
    ELEMENT, pointer, intent(out) :: array DIMENSIONS
    INPUT, optional :: shape, lower
    nullify (array)
    status = TYPED(ferry_fortran_pointer_)(queue, to_alloc_pinned, array, shape, lower)
end function

integer(c_int) function RANKED(clone_)(queue, array, src, lower) result(status)
    type(ferry_queue), intent(in) :: queue
    ELEMENT, pointer, intent(out) :: array DIMENSIONS
    ELEMENT, target, intent(in) :: src DIMENSIONS
    INPUT, optional :: lower
    nullify (array)
    status = TYPED(ferry_fortran_pointer_)(queue, to_clone, array, src, lower)
end function

integer(c_int) function RANKED(mapped_)(queue, twin, host, lower) result(status)
    type(ferry_queue), intent(in) :: queue
    ELEMENT, pointer, intent(out) :: twin DIMENSIONS
    ELEMENT, target, intent(in) :: host DIMENSIONS
    INPUT, optional :: lower
    nullify (twin)
    status = TYPED(ferry_fortran_pointer_)(queue, to_map, twin, host, lower)
end function

integer(c_int) function RANKED(free_)(queue, array) result(status)
    type(ferry_queue), intent(in) :: queue
    ELEMENT, pointer, intent(inout) :: array DIMENSIONS
    status = TYPED(ferry_fortran_pointer_)(queue, to_free, array)
end function
#endif

#undef DIMENSIONS
#undef RANK_SUFFIX
