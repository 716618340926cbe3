! env: GANGWAY_HEAP_MEGABYTES=16
! Routines, blocks and loops allocate, and every way out frees: in all they take far more than the heap holds.
module columns
  implicit none
  type :: layer
    real :: depth = 2.5
    integer :: count = 0
  end type
contains
  subroutine reverse(q, total)
    !$acc routine seq
    real :: q(:), total
    real, allocatable :: y(:), z(:, :), kept(:), ballast(:)
    type(layer), allocatable :: layers(:)
    integer, allocatable :: one
    real, pointer :: p(:)
    integer :: status, i
    nullify (p)
    total = merge(1, 0, allocated(y) .or. associated(p))
    allocate (y(0:size(q) - 1), z(2, -1:1), ballast(1000), layers(3), stat=status)
    y(:) = q(size(q):1:-1)
    q = y
    z = 3
    total = total + status + lbound(y, 1) + ubound(z, 2) + sum(z) + sum(layers%depth)
    allocate (y(3), stat=status)
    if (status == 0) total = -1
    y = [y, 7.0]
    y = y(2:)
    one = size(y) + lbound(y, 1)
    call move_alloc(y, kept)
    if (allocated(y)) total = -1
    allocate (y, source=2 * kept)
    allocate (p(2), source=0.5)
    total = total + one + y(size(y)) + sum(p) + first(z, 6)
    deallocate (p, z)
    call append(kept, 5.0)
    call fresh(y, 3)
    call append(y, sum(kept))
    total = total + sum(y * evens(8)) + size(evens(0)) + len(stars(size(y)) // '!')
    do i = 1, 5
      block
        real, allocatable :: w(:)
        allocate (w(1000 + i), source=1.0)
        if (i == 2) cycle
        if (i == 4) return
        total = total + w(i)
      end block
    end do
  end subroutine

  subroutine append(list, x)
    !$acc routine seq
    real, allocatable, intent(inout) :: list(:)
    real, intent(in) :: x
    real, allocatable :: longer(:)
    allocate (longer(size(list) + 1))
    longer(:size(list)) = list
    longer(size(longer)) = x
    call move_alloc(from=longer, to=list)
  end subroutine

  subroutine fresh(list, n)
    !$acc routine seq
    real, allocatable, intent(out) :: list(:)
    integer, intent(in) :: n
    if (.not. allocated(list)) allocate (list(n), source=1.5)
  end subroutine

  function evens(limit) result(list)
    !$acc routine seq
    integer, intent(in) :: limit
    integer, allocatable :: list(:)
    integer :: i
    list = [(i, i = 2, limit, 2)]
  end function

  function stars(n)
    !$acc routine seq
    integer, intent(in) :: n
    character(:), allocatable :: stars
    stars = repeat('*', n)
  end function

  real function first(a, n)
    !$acc routine seq
    integer :: n
    real :: a(n)
    first = a(1) + a(n)
  end function

  subroutine smooth(q)
    !$acc routine vector
    real :: q(:)
    real, allocatable :: old(:)
    integer :: k
    allocate (old(size(q)))
    !$acc loop vector
    do k = 1, size(q)
      old(k) = q(k)
    end do
    !$acc loop vector
    do k = 2, size(q)
      q(k) = old(k) + old(k - 1)
    end do
  end subroutine
end module

program allocation_in_device_code
  use columns
  implicit none
  integer, parameter :: n = 200
  real :: q(4, n), totals(n), wanted, column(4)
  real, allocatable :: work(:), other(:)
  integer :: i, again
  q = spread([1., 2., 3., 4.], 2, n)
  !$acc parallel loop copyout(totals)
  do i = 1, n
    do again = 1, 21
      call reverse(q(:, i), totals(i))
    end do
  end do
  column = [1, 2, 3, 4]
  call reverse(column, wanted)
  if (any(q /= spread(column, 2, n)) .or. any(totals /= wanted)) error stop 1

  !$acc parallel loop gang
  do i = 1, n
    call smooth(q(:, i))
  end do
  if (any(q /= spread([4., 7., 5., 3.], 2, n))) error stop 2

  !$acc parallel loop private(work, other) copyout(totals)
  do i = 1, n
    allocate (work(i))
    work = 1
    allocate (other, mold=work)
    other = 2 * work
    deallocate (work)
    totals(i) = sum(other)
    deallocate (other)
  end do
  if (any(totals /= [(2 * i, i = 1, n)]) .or. allocated(work)) error stop 3

  !$acc kernels
  allocate (work(n))
  work(:) = totals(n:1:-1)
  totals = totals + work
  deallocate (work)
  !$acc end kernels
  if (any(totals /= 2 * n + 2)) error stop 4
end program
