! An array is deallocated with no exit data.
! fix: exit data delete(a)
program fault
  implicit none
  real, allocatable :: a(:)
  allocate(a(50))
  !$acc enter data create(a) ! other
#ifdef FIXED
  !$acc exit data delete(a)
#endif
  deallocate(a) ! freed-while-mapped: frees 'a'
end program
