! The part of fortran_modules.f90 that knows its modules only by their files.
submodule (vectors) vector_bodies
  implicit none
  integer :: own = 40
contains
  module procedure fill
    integer :: i
    !$acc parallel loop
    do i = 1, size(a)
      a(i) = shifted(i) + own
    end do
  end procedure

  pure module function cube(i)
    !$acc routine seq
    integer, intent(in) :: i
    integer :: cube
    cube = i * i * i
  end function
end submodule

subroutine scale_field(by)
  use facade, only: field, last => count, double
  implicit none
  integer, intent(in) :: by
  integer :: i
  !$acc parallel loop
  do i = 1, last
    field(i) = field(i) * (double(by) / 2)
  end do
end subroutine
