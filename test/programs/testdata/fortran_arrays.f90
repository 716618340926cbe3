! Every sort of array, with any bounds and strides.
include 'check.inc'

module sorts
  implicit none
contains
  subroutine explicit_shape(low, high, a)
    integer, value :: low, high
    integer, intent(out) :: a(low:high, 0:2)
    integer :: i, j
    ! The bounds were fixed on entry.
    low = 0
    high = 0
    !$acc parallel loop collapse(2) copyout(a)
    do j = 0, 2
      do i = lbound(a, 1), ubound(a, 1)
        a(i, j) = i + 100 * j
      end do
    end do
  end subroutine

  subroutine assumed_shape(a)
    integer, intent(inout) :: a(0:, -1:)
    integer :: i, j
    !$acc parallel loop present(a)
    do j = -1, ubound(a, 2)
      do i = 0, size(a, 1) - 1
        a(i, j) = a(i, j) + 1 + i + 100 * (j + 1)
      end do
    end do
  end subroutine

  subroutine assumed_size(rows, columns, a)
    integer, intent(in) :: rows, columns
    integer, intent(inout) :: a(rows, 2:*)
    integer :: j
    !$acc parallel loop copy(a(:, 2:columns + 1))
    do j = 2, columns + 1
      a(rows, j) = -j
    end do
  end subroutine

  integer function automatic(n) result(total)
    integer, intent(in) :: n
    integer :: work(-n:n), row(n), i, j
    total = 0
    !$acc data create(work)
    !$acc parallel loop private(row)
    do i = -n, n
      do j = 1, n
        row(j) = abs(i)
      end do
      work(i) = sum(row)
    end do
    !$acc parallel loop reduction(+:total)
    do i = -n, n
      total = total + work(i)
    end do
    !$acc end data
  end function

  subroutine optionals(a, add, factor)
    integer, contiguous, intent(inout) :: a(:)
    integer, optional, intent(in) :: add(:), factor
    integer :: i
    !$acc parallel loop copy(a) copyin(add)
    do i = 1, size(a)
      if (present(add)) a(i) = a(i) + add(i)
      if (present(factor)) a(i) = a(i) * factor
    end do
  end subroutine

  subroutine number(a)
    integer, allocatable, intent(inout) :: a(:)
    integer :: i
    !$acc parallel loop
    do i = lbound(a, 1), ubound(a, 1)
      a(i) = i
    end do
  end subroutine
end module

program arrays
  use checks
  use sorts
  implicit none
  integer, target :: grid(12, 10), line(120)
  integer :: want(12, 10), small(7, 3), i, j, k
  integer, allocatable :: heap(:), cube(:, :, :), scalar
  integer, pointer :: p(:), q(:, :), single

  call explicit_shape(opaque(-3), 3, small)
  call check('explicit shape', all(small == reshape([((i + 100 * j, i = -3, 3), j = 0, 2)], [7, 3])))

  grid = 0
  want = 0
  !$acc data copy(grid)
  call assumed_shape(grid)
  call assumed_shape(grid(2:11:3, 2:9))
  call assumed_shape(grid(12:1:-2, 10:1:-4))
  call assumed_shape(grid(3:2, :))
  !$acc end data
  call on_host(want)
  call on_host(want(2:11:3, 2:9))
  call on_host(want(12:1:-2, 10:1:-4))
  call check('assumed shape, strided, reversed and empty', all(grid == want))

  call assumed_size(12, 4, grid(1, 3))
  want(12, 3:6) = [-2, -3, -4, -5]
  call check('assumed size', all(grid == want))
  call check('automatic', automatic(opaque(20)) == 20 * 20 * 21)

  line = 1
  call optionals(line)
  call optionals(line, factor=3)
  call optionals(line, [(i, i = 1, 120)])
  call optionals(line, heap, 2)
  call check('optional', all(line == [(2 * (3 + i), i = 1, 120)]))

  do k = 1, 2
    allocate (heap(-5 * k:40 * k))
    call number(heap)
    call check('allocatable', all(heap == [(i, i = -5 * k, 40 * k)]))
    deallocate (heap)
  end do

  allocate (cube(0:3, -2:2, 5:9), source=0)
  allocate (scalar, source=7)
  !$acc parallel loop collapse(3) copy(cube(:, :, 6:8)) copyin(scalar)
  do k = 6, 8
    do j = -2, 2
      do i = 0, 3
        cube(i, j, k) = scalar + i + 10 * j + 100 * k
      end do
    end do
  end do
  call check('a section of an allocatable', cube(1, -2, 7) == 688 .and. count(cube /= 0) == 60)

  line = 0
  p(10:) => line(119:1:-2)
  q(0:9, -1:10) => line
  single => line(2)
  !$acc data copy(line)
  !$acc parallel loop
  do i = 10, ubound(p, 1)
    p(i) = i
  end do
  !$acc parallel loop
  do j = -1, 10
    q(9, j) = -j
  end do
  !$acc serial present(single)
  single = 77
  !$acc end serial
  !$acc end data
  call check('a strided pointer', all(line(119:1:-2) == [(i, i = 10, 69)]))
  call check('a remapped pointer', all(line(10::10) == [(-j, j = -1, 10)]))
  call check('a scalar pointer', line(2) == 77 .and. line(4) == 0)

  line = 1
  !$acc data copyin(line)
  !$acc kernels
  line = 2
  !$acc end kernels
  !$acc update self(line(11:20))
  !$acc end data
  call check('update of a section', all(line(11:20) == 2))
  call check('and of nothing else', count(line == 2) == merge(10, 120, separate()))
  deallocate (cube, scalar)
  call finish()
contains
  subroutine on_host(a)
    integer, intent(inout) :: a(:, :)
    a = a + reshape([((i + 100 * (j - 1), i = 1, size(a, 1)), j = 1, size(a, 2))], shape(a))
  end subroutine
end program
