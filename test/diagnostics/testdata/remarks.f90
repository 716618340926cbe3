! Remarks and warnings spell subscripts, operators and sections as Fortran does.
subroutine spelling(a, b, c, n, flags, odd, bits)
  real :: a(0:n, n), b(*), c(*)
  logical :: flags(n), odd, found
  integer :: bits
  !$acc kernels
  do i = 1, n ! // warning: runs on one thread // remark: writes 'a\(i, 2\)'.*reads 'a\(i - 1, 2\)'
    a(i, 2) = a(i - 1, 2)
  end do
  !$acc end kernels
  !$acc parallel loop ! // remark: implicit copy\(b\(2:n\)\)
  do i = 2, n
    b(i) = 0
  end do
  !$acc parallel loop ! // remark: such as copy\(c\(1:n\)\)
  do i = 1, n
    c(int(a(i, 1))) = 0
  end do
  !$acc parallel loop reduction(.neqv.:odd) reduction(ior:bits)
  do i = 1, n ! // remark: reduction\(\.neqv\.:odd\) // remark: reduction\(ior:bits\) // warning: needs the clause 'reduction\(\.or\.:found\)'
    odd = odd .neqv. flags(i)
    bits = ior(bits, i)
    found = found .or. flags(i)
  end do
  !$acc parallel loop
  do while (n > 0) ! // warning: not of the form 'do i = start, end'
    n = n - 1
  end do
  !$acc loop ! // warning: outside any compute construct, and 'spelling' has no 'routine' directive
  do i = 1, n
  end do
  print *, found
end subroutine

subroutine unused_component(a)
  type :: pair
    integer :: x, y
  end type
  type(pair) :: t
  real :: a(3)
  !$acc parallel
  !$acc loop reduction(max:t%x) ! // warning: a reduction on a component
  do i = 1, 3
    a(i) = 0
  end do
  !$acc end parallel
end subroutine

subroutine gathers(y, p, q, pick, n)
  real :: y(n)
  real, pointer :: p(:), q(:)
  integer :: pick(n)
  !$acc kernels
  do i = 1, n ! // remark: loop 'i': gang \(across threads\), vector \(SIMD lanes\)$
    y(i) = p(pick(i))
  end do
  do i = 1, n ! // remark: if a test at run time shows that the arrays do not overlap
    q(i) = p(pick(i))
  end do
  !$acc end kernels
end subroutine

! Nothing here can read the scalars that only some iterations assign.
subroutine masked(a, b, n)
  real :: a(n), b(n)
  !$acc kernels
  do i = 1, n ! // remark: on the CPU: loop 'i': vectors of 8 lanes
    if (a(i) > 0) then
      t = sqrt(a(i))
      b(i) = t * t + t
    end if
  end do
  !$acc end kernels
  open (10, file='out', status='replace')
  write (10, rec=1) b
  !$acc parallel loop
  do i = 1, n ! // remark: on the CPU: loop 'i': vectors of 8 lanes
    if (a(i) > 0) u = sqrt(a(i))
    b(i) = 2 * b(i)
    if (a(i) > 0) b(i) = b(i) + u
  end do
end subroutine

subroutine column(i, n, t)
  !$acc routine seq
  real :: t(n, n), work(n)
  do k = 1, n
    work(k) = exp(t(i, k))
  end do
  do k = 1, n
    t(i, k) = work(n + 1 - k)
  end do
end subroutine

subroutine columns(n, t)
  real :: t(n, n)
  !$acc parallel loop
  do i = 1, n ! // remark: on the CPU: loop 'i': vectors of 8 lanes
    call column(i, n, t) ! // remark: 'column' is inlined
  end do
end subroutine
