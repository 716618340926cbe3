! An optional argument may be absent in any clause, and is still absent in the region and in what that calls.
module m
  implicit none
  type t
    real :: x
  end type
contains
  subroutine add(x, s, v)
    !$acc routine seq
    real :: x
    real, optional :: s, v(:)
    if (present(s)) x = x + s
    if (present(v)) x = x + v(1)
  end subroutine

  subroutine count_up(x, total)
    !$acc routine vector
    real :: x(:)
    real, optional :: total
    integer :: i
    !$acc loop vector reduction(+:total)
    do i = 1, size(x)
      x(i) = x(i) + 1
      if (present(total)) total = total + 1
    end do
  end subroutine

  subroutine go(a, n, total, fixed, v, e, d)
    real :: a(:)
    integer :: n, i
    real, optional :: total, fixed(4), v(:), e(n)
    type(t), optional :: d
    !$acc parallel loop copy(a) reduction(+:total, fixed, v, e(1:n))
    do i = 1, size(a)
      a(i) = 1
      if (present(total)) then
        total = total + 1
        fixed(2) = fixed(2) + 1
        v(1) = v(1) + 1
        e(n) = e(n) + 1
      end if
    end do
    !$acc data copy(total)
    !$acc kernels loop present(total) reduction(+:total)
    do i = 1, size(a)
      if (present(total)) total = total + a(i)
    end do
    !$acc end data
    !$acc parallel loop firstprivate(total, fixed, v, d, e(1:n))
    do i = 1, size(a)
      call add(a(i), total, v)
      if (present(d)) a(i) = a(i) + d%x + fixed(2) + e(n)
    end do
    !$acc parallel loop private(total, v)
    do i = 1, size(a)
      if (present(total)) total = 1
      if (present(v)) v = 2
      call add(a(i), total, v)
    end do
    !$acc parallel num_gangs(1)
    call count_up(a, total)
    !$acc end parallel
  end subroutine
end module

program p
  use m
  implicit none
  real :: a(100), s, fixed(4), v(3), e(5)
  s = 0; fixed = 0; v = 0; e = 0
  call go(a, 5, s, fixed, v, e, t(7))
  if (s /= 300 .or. fixed(2) /= 100 .or. v(1) /= 100 .or. e(5) /= 100) error stop 1
  if (any(a /= 512)) error stop 2
  call go(a, 5)
  if (any(a /= 2)) error stop 3
end
