! flags: -Wno-function-elimination
! The declare directive, whose allocatables follow allocate and deallocate.
include 'check.inc'

module state
  implicit none
  integer, parameter :: weights(3) = [1, 10, 100]
  integer :: base = 5, table(4)
  integer, allocatable :: levels(:)
  real(8), allocatable :: work(:, :)
  !$acc declare copyin(base, weights) create(table, levels) device_resident(work)
contains
  integer function level_at(i)
    !$acc routine seq
    integer, intent(in) :: i
    level_at = base + levels(i) * weights(2) + table(2) + lbound(levels, 1)
  end function

  subroutine negate(a, n)
    integer, intent(in) :: n
    integer, intent(inout) :: a(n)
    integer :: i, scratch(n)
    !$acc declare copy(a) create(scratch)
    !$acc parallel loop present(a, scratch)
    do i = 1, n
      scratch(i) = -a(i)
    end do
    !$acc parallel loop present(a, scratch)
    do i = 1, n
      a(i) = scratch(i)
    end do
    if (n < 50) return
    !$acc serial present(a)
    a(1) = 0
    !$acc end serial
  end subroutine

  ! Its array is freed on return, with no statement to show it.
  integer function local_sum(n) result(total)
    integer, intent(in) :: n
    integer, allocatable :: local(:)
    !$acc declare create(local)
    allocate (local(n))
    !$acc kernels present(local)
    local = 3
    total = sum(local)
    !$acc end kernels
  end function
end module

program declare
  use checks
  use state
  use openacc
  implicit none
  integer, parameter :: n = 80
  integer :: a(n), i, round, status

  table = [1, 2, 3, 4]
  !$acc update device(table)
  do round = 1, 2
    if (round > 0) allocate (levels(-round:n * round), work(2, n), stat=status)
    call check('allocate maps', status == 0 .and. acc_is_present(levels))
    levels(:) = [(i, i = -round, n * round)]
    !$acc update device(levels)
    !$acc parallel loop present(work)
    do i = 1, n
      work(:, i) = level_at(i * round)
    end do
    !$acc parallel loop present(work, levels) copyout(a)
    do i = 1, n
      a(i) = int(work(1, i) + work(2, i)) / 2
      levels(i) = 0
    end do
    call check('a routine sees the new array', all(a == [(7 + 10 * i * round - round, i = 1, n)]))
    call check('the host has its own copy', levels(1) == merge(1, 0, separate()))
    !$acc update self(levels)
    call check('update', all(levels(1:n) == 0) .and. levels(-1) == -1)
    deallocate (levels, work)
  end do

  a = 4
  call negate(a, 10)
  call check('an early return copies out', all(a(:10) == -4) .and. all(a(11:) == 4))
  call negate(a, n)
  call check('so does the end', a(1) == 0 .and. all(a(2:10) == 4) .and. all(a(11:) == -4))
  if (separate()) call check('and unmaps', .not. acc_is_present(a))
  call check('a local allocatable', local_sum(30) == 90)
  call check('and a longer one in its place', local_sum(31) == 93)
  call finish()
end program
