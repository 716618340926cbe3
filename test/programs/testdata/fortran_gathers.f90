! Gathers in kernels regions, whose arrays may or may not be the same memory.
include 'check.inc'

program gathers
  use checks
  implicit none
  integer, parameter :: n = 1000
  integer, target :: store(4 * n)
  integer :: pick(n), want(4 * n), plain(n), i
  integer, pointer :: from(:), to(:)

  pick = [(max(i - 1, 1), i = 1, n)]
  store = [(i, i = 1, 4 * n)]
  from => store(1:n)
  call into_plain(plain)
  call check('a pointer cannot lead into what is no target', all(plain == pick + 1))

  call both_pointers(1, 1, n + 1, 1)
  call both_pointers(1, 1, 1, 1)
  call both_pointers(4 * n, -4, 4 * n, -4)
  call both_pointers(1, 4, 2 * n + 1, 1)
  call both_pointers(4 * n, -4, n, 1)
  call finish()
contains
  subroutine into_plain(y)
    integer :: y(:), i
    !$acc kernels
    do i = 1, n
      y(i) = from(pick(i)) + 1
    end do
    !$acc end kernels
  end subroutine

  subroutine both_pointers(first, stride, first_to, stride_to)
    integer, intent(in) :: first, stride, first_to, stride_to
    integer :: i
    store = [(i, i = 1, 4 * n)]
    want = store
    do i = 1, n
      want(first_to + (i - 1) * stride_to) = want(first + (pick(i) - 1) * stride) + 7
    end do
    from => store(first:first + (n - 1) * stride:stride)
    to => store(first_to:first_to + (n - 1) * stride_to:stride_to)
    !$acc kernels copy(store)
    do i = 1, n
      to(i) = from(pick(i)) + 7
    end do
    !$acc end kernels
    call check('two pointers', all(store == want))
  end subroutine
end program
