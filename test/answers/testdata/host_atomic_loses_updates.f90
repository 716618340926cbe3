! flags: -fopenmp; devices: host
! Atomics in host code and in a region exclude each other, in a pure procedure too, and call a function once.
module counting
  implicit none
  integer, parameter :: n = 300000
  type totals
    integer(8) :: hits(2) = 0, tickets = 0
    real(8) :: sum = 0
    complex(4) :: turned = 0, parts = 0
    logical :: odd = .false.
  end type
contains
  pure subroutine hit(x)
    !$acc routine seq
    integer(8), intent(inout) :: x
    !$acc atomic
    x = x + 1
  end subroutine

  subroutine count(t, mine)
    !$acc routine seq
    type(totals) :: t
    integer(8) :: mine, ticket(2)
    integer :: i, calls
    mine = 0
    calls = 0
    do i = 1, n
      call hit(t%hits(2))
      !$acc atomic update
      t%sum = counted(calls) + t%sum
      !$acc atomic update
      t%turned = t%turned + (0, 1)
      !$acc atomic update
      t%parts%im = t%parts%im + 1
      !$acc atomic update
10    t%odd = t%odd .neqv. .true.
      !$acc atomic capture
      ticket(2) = t%tickets
      t%tickets = t%tickets + 1
      !$acc end atomic
      mine = mine + ticket(2)
      !$acc atomic capture
      t%hits(1) = max(t%hits(1), int(i, 8))
      ticket(1) = t%hits(1)
      !$acc end atomic
      if (ticket(1) < i) calls = 0
    end do
    !$acc atomic read
    ticket(1) = t%hits(2)
    if (calls /= n .or. ticket(1) < n) mine = -1
  end subroutine

  integer function counted(calls)
    !$acc routine seq
    integer :: calls
    calls = calls + 1
    counted = 1
  end function
end module

program host_atomics
  use counting
  implicit none
  type(totals) :: t
  integer(8) :: own, others
  !$omp parallel sections num_threads(2)
  call count(t, others)
  !$omp section
  !$acc serial copy(t, own)
  call count(t, own)
  !$acc end serial
  !$omp end parallel sections
  if (any(t%hits /= [n, 2 * n]) .or. t%sum /= 2 * n .or. t%turned /= (0, 2) * n .or. t%odd) error stop 1
  if (t%parts /= t%turned) error stop 3
  if (own + others /= n * (2_8 * n - 1)) error stop 2
end program
