! flags: -acc; warnings: 23
! Directives that are not standard, but that programs get past NVIDIA's compiler.
!$acc routine seq
integer function thrice(k)
  integer, intent(in) :: k
  thrice = 3 * k
end function

module early
contains
  !$acc routine seq
  integer function twice(k)
    integer, intent(in) :: k
    twice = 2 * k
  end function

  !$acc routine vector
  subroutine fill(row, k)
    integer :: row(8), k, i
    !$acc loop vector
    do i = 1, 8
      row(i) = k
    end do
  end subroutine

  subroutine sum_second_row(m, n, total)
    integer :: n, m(3, *), total, i
    !$acc data copy(m)
    !$acc parallel loop copyin(m) private(total) reduction(+:total)
    do i = 1, n
      total = total + m(2, i)
    end do
    !$acc end data
  end subroutine
end module

subroutine clear(bytes, n)
  integer(1) :: bytes(n)
  bytes = 0
end subroutine

program forgiven
  use early
  implicit none
  interface
    !$acc routine(thrice) seq
    integer function thrice(k)
      integer, intent(in) :: k
    end function
  end interface
  integer :: a(8, 8), b(8), m(3, 10), i, j, k, n, total
  integer(8) :: on
  real(8) :: x
  logical :: flags(2) = [.true., .false.], same
  integer :: masks(2) = (/ z'ff', &
    o'17' /)
  integer, pointer :: nowhere(:) => null()

  n = 8
  on = 2_8**32
  !$acc parallel loop gang default(none) copyout(a) if(on)
  do j = 1, n
    k = twice(j)
    call fill(a(:, j), k + thrice(j))
  end do
  if (sum(a) /= 8 * 5 * 36) error stop 1

  !$acc parallel loop gang vector copyin(a) copyout(b) private(total)
  do j = 1, n
    total = 0
    !$acc loop vector reduction(+:total)
    do i = 1, n
      total = total + a(i, j)
    end do
    !$acc loop independent seq
    do k = 1, 3
      total = 2 * total + k
    end do
    b(j) = total
  end do
  !$acc compare(b)
  if (any(b /= [(320 * j + 11, j = 1, 8)])) error stop 2

  !$acc data copyin(b)
  !$acc kernels
  b = 5
  !$acc end kernels
  !$acc if (size(b) < 0) update device(b)
  !$acc if (size(b) > 0) update self(b)
  !$acc end data
  if (any(b /= 5)) error stop 20

  !$acc data create(m)
  !$acc kernels async(1)
  m = 2
  !$acc end kernels
  !$acc exit data wait(1)
  total = 1
  call sum_second_row(m, 10, total)
  !$acc end data
  if (total /= 21) error stop 3

  x = 1
  call clear(x, 8)
  call clear(n, 4)
  if (x /= 0 .or. n /= 0) error stop 4

  !$acc update self(b) if(allocated(nowhere))
  if (n > 0 .and. flags(2) == .false.) error stop 5
  if (.not. .true. .ne. flags(2)) error stop 6
  !$acc serial copyout(same)
  same = n > 0 .and. flags(2) == .false.
  !$acc end serial
  if (same) error stop 7
  same = n == 0 .or. flags(1) /= .true.! a comment
  if (.not. same) error stop 8
  if (any(masks /= [255, 15])) error stop 9
end program
