! env: GANGWAY_STACK_BYTES=16
! Automatic and private arrays need no setting on a GPU, wherever their sizes come from. The setting here takes away
! the room that would hide a wrong forecast.
module work
  implicit none
  integer :: levels
  type grid
    integer :: unused, cells
  end type
contains
  recursive real(8) function triangle(n)
    !$acc routine seq
    integer, intent(in) :: n
    real(8) :: t(n)
    integer :: i
    do i = 1, n
      t(i) = i
    end do
    triangle = 0
    do i = n, 1, -1
      triangle = triangle + t(i)
    end do
  end function

  real(8) function of_module()
    !$acc routine seq
    real(8) :: t(2, 0:levels)
    t = 1
    of_module = triangle(2 * levels) + sum(t)
  end function

  real(8) function of_shape(a, g)
    !$acc routine seq
    real(8) :: a(:)
    type(grid) :: g
    real(8) :: t(size(a) * g%cells)
    t = a(1)
    of_shape = sum(t)
  end function

  subroutine in_a_team(n, total)
    !$acc routine vector
    integer, value :: n
    real(8) :: total, t(n), s
    integer :: i
    !$acc loop vector
    do i = 1, n
      t(i) = i
    end do
    s = 0
    !$acc loop vector reduction(+:s)
    do i = 1, n
      s = s + t(n + 1 - i)
    end do
    total = s
  end subroutine
end module

program p
  use work
  implicit none
  integer, parameter :: m = 6
  integer :: n, i, k, counts(m)
  real(8) :: got(m), a(30, m)
  type(grid) :: g
  n = 20000 + command_argument_count()
  counts = [3, 0, n, 17, 2 * n, 1]
  levels = n / 2
  g = grid(0, 700)
  a = 2

  !$acc parallel loop
  do i = 1, m
    got(i) = triangle(n + i)
  end do
  if (any(got /= expected([(n + i, i = 1, m)]))) stop 1

  !$acc enter data copyin(counts)
  !$acc serial async(1)
  counts(1) = 3 * n
  !$acc end serial
  !$acc parallel loop async(1)
  do i = 1, m
    got(i) = triangle(counts(i))
  end do
  !$acc exit data copyout(counts) async(1)
  !$acc wait
  if (any(got /= expected(counts)) .or. counts(1) /= 3 * n) stop 2

  !$acc parallel loop
  do i = 1, m
    got(i) = of_module() + of_shape(a(:5 * i, i), g)
  end do
  if (any(got /= expected(n) + n + 2 + [(7000 * i, i = 1, m)])) stop 3

  !$acc parallel loop gang vector_length(32)
  do i = 1, m
    call in_a_team(n, got(i))
  end do
  if (any(got /= expected(n))) stop 4

  !$acc parallel loop
  do i = 1, m
    got(i) = 0
    do k = 1, i
      block
        real(8) :: t(k * n / 4)
        t = 1
        got(i) = got(i) + sum(t)
      end block
    end do
  end do
  if (any(got /= expected([(i, i = 1, m)]) * n / 4)) stop 5
contains
  elemental real(8) function expected(n)
    integer, intent(in) :: n
    expected = n * (n + 1d0) / 2
  end function
end program
