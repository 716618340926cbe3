! Host association, associate and block.
include 'check.inc'

program scopes
  use checks
  implicit none
  integer, parameter :: n = 300
  type mesh
    integer :: cells(-2:n), width
  end type
  type(mesh) :: m
  integer :: a(n), grid(4, n), offset, i, t
  ! Names of intrinsics, of C and of its library are ordinary names.
  integer :: sum(n), float, double, printf

  offset = opaque(5)
  call from_host()
  call check('host association', all(a == [(i + 5, i = 1, n)]))
  call hiding(2)
  call check('a dummy hides the host', all(a == [(2 * (i + 5), i = 1, n)]))

  m%cells = 0
  m%width = 3
  grid = 0
  associate (cells => m%cells, row => grid(2, :), step => m%width + 1)
    !$acc parallel loop
    do i = lbound(cells, 1), n
      cells(i) = i * step
    end do
    !$acc data copy(grid)
    !$acc parallel loop
    do i = 1, size(row)
      row(i) = i
    end do
    !$acc end data
  end associate
  call check('an associated component keeps its bounds', all(m%cells == [(4 * i, i = -2, n)]))
  call check('an associated row', all(grid(2, :) == [(i, i = 1, n)]) .and. all(grid([1, 3, 4], :) == 0))

  t = -1
  !$acc parallel loop
  do i = 1, n
    associate (column => grid(:, i), old => a(i) + 0, element => a(i))
      element = 0
      block
        integer :: t, pair(2)
        t = old / 2
        pair = [t, -t]
        column(3:4) = pair
      end block
    end associate
  end do
  call check('associate and block in a region', all(grid(3, :) == [(i + 5, i = 1, n)]) .and. all(grid(4, :) == -grid(3, :)))
  call check('what they leave', all(a == 0) .and. t == -1)

  block
    real(8) :: a(0:offset)
    integer, parameter :: n = 2
    !$acc parallel loop copyout(a)
    do i = 0, offset
      a(i) = i * n
    end do
    call check('a region in a block', all(same(a, [(2d0 * i, i = 0, 5)])))
  end block

  float = 1
  double = 2
  printf = 3
  !$acc parallel loop
  do i = 1, n
    sum(i) = float + double * printf + inner(i)
  end do
  call check('reserved names, and an internal function', all(sum == [(7 + 5 * i, i = 1, n)]))
  call finish()
contains
  subroutine from_host()
    integer :: j
    !$acc parallel loop
    do j = 1, n
      a(j) = j + offset
    end do
  end subroutine

  subroutine hiding(offset)
    integer, intent(in) :: offset
    !$acc kernels
    a = a * offset
    !$acc end kernels
  end subroutine

  integer function inner(j)
    !$acc routine seq
    integer, intent(in) :: j
    inner = j * offset
  end function
end program
