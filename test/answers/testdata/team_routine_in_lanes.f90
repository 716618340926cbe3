! warnings: 3
! A vector or worker routine that is called where its level is taken runs whole for each iteration.
module rows
contains
  subroutine total(row, n, answer)
    !$acc routine vector
    integer :: n, row(n), answer, k, partial
    partial = 0
    !$acc loop vector reduction(+:partial)
    do k = 1, n
      row(k) = row(k) + k
      partial = partial + row(k)
    end do
    answer = partial
  end subroutine

  subroutine total_by_workers(row, n, answer)
    !$acc routine worker
    integer :: n, row(n), answer, k, partial
    partial = 0
    !$acc loop worker vector reduction(+:partial)
    do k = 1, n
      partial = partial + row(k)
    end do
    answer = partial
  end subroutine
end module

program team_routine_in_lanes
  use rows
  implicit none
  integer :: a(70, 90), sums(90), again(90), j
  a = 1
  !$acc parallel loop gang vector copy(a) copyout(sums)
  do j = 1, 90
    if (mod(j, 7) /= 0) call total(a(:, j), 70, sums(j))
    if (mod(j, 7) == 0) call total(a(:, j), 70, sums(j))
  end do
  !$acc parallel loop gang worker copyin(a) copyout(again)
  do j = 1, 90
    call total_by_workers(a(:, j), 70, again(j))
  end do
  if (any(sums /= 70 + 35 * 71) .or. any(again /= sums)) error stop 1
end program
