! warnings: 1
! A routine touches all of the section that it is handed, and a pointer's elements may be parts of larger ones.
module sections_in_calls
  implicit none
  type vec
    real(8) :: x, y, z
  end type
  type particle
    type(vec) :: at
    real(8) :: mass
  end type
contains
  subroutine raise(pair)
    real(8) :: pair(:, :)
    pair(:, 2) = pair(:, 1) + 1
  end subroutine

  subroutine flip(v, n)
    integer :: n
    type(vec) :: v(n)
    v%x = -v%x
  end subroutine
end module

program p
  use sections_in_calls
  implicit none
  integer, parameter :: n = 20000
  real(8) :: a(4, n)
  type(particle), target :: particles(5, 6)
  type(vec), pointer :: at(:, :)
  integer :: i, j
  a = 0
  !$acc kernels
  do j = 1, n - 1
    call raise(a(:, j:j + 1))
  end do
  !$acc end kernels
  if (a(2, n) /= n - 1) stop 1

  particles = particle(vec(0, 0, 0), 3)
  at => particles%at
  !$acc parallel loop
  do j = 1, 6
    do i = 1, 5
      at(i, j) = vec(i, j, 1)
    end do
    call flip(at(:, j), 5)
  end do
  if (any(particles%mass /= 3) .or. particles(4, 6)%at%x /= -4 .or. particles(4, 6)%at%y /= 6) stop 2

  associate (where => particles(:, 2)%at)
    !$acc kernels
    where%z = 8
    !$acc end kernels
  end associate
  if (any(particles%mass /= 3) .or. any(particles(:, 2)%at%z /= 8)) stop 3
end
