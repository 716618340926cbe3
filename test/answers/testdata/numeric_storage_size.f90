! flags: -i8 -r8 -w
! The constants of the intrinsic modules have the same values and kinds in a region as outside. A line may have any length.
program p
  use iso_c_binding
  use iso_fortran_env
  implicit none
  integer :: got(7), want(7)
  want = [integer :: numeric_storage_size, kind(numeric_storage_size), kind(real64), kind(c_int), kind(real_kinds), file_storage_size, c_sizeof(c_null_ptr)]
  !$acc serial copyout(got)
  got = [integer :: numeric_storage_size, kind(numeric_storage_size), kind(real64), kind(c_int), kind(real_kinds), file_storage_size, c_sizeof(c_null_ptr)]
  !$acc end serial
  if (any(got /= want)) stop 1
end program
