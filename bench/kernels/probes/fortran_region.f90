! The cost of a region: a short loop, in a routine that is called through a pointer so that it is not inlined.
include '../bench.inc'

module kernel
  use bench
  implicit none
  real(dp), allocatable :: x(:), y(:)
  integer :: regions
  procedure(blend), pointer :: step

contains

  subroutine blend(n, a, b, factor)
    integer, intent(in) :: n
    real(dp), intent(inout) :: a(n)
    real(dp), intent(in) :: b(n), factor
    integer :: i
    !$acc parallel loop present(a, b)
    do i = 1, n
      a(i) = factor * a(i) + b(i)
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    regions = merge(5, 200000, tiny)
    allocate(x(64), y(64))
    call randomise(x)
    call randomise(y)
    step => blend
    facts%regions = regions
  end subroutine

  subroutine run()
    integer :: region
    !$acc data copy(x) copyin(y)
    do region = 1, regions
      call step(size(x), x, y, 0.5_dp)
    end do
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = checksum(size(x), x)
  end function
end module

include '../main.inc'
