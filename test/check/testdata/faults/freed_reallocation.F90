! An assignment reallocates an array that is mapped.
! fix: exit data delete(a)
program fault
  implicit none
  integer, allocatable :: a(:)
  a = [1, 2, 3]
  !$acc enter data copyin(a) ! other
#ifdef FIXED
  !$acc exit data delete(a)
#endif
  a = [a, 4] ! freed-while-mapped: frees 'a'
  print *, a
end program
