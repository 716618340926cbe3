! An absent array is a null pointer whose type still has extents and strides, after its routine has been inlined.
module routines
  implicit none
contains
  subroutine add_pair(total, pair, square)
    integer :: total
    integer, optional :: pair(2), square(2, 2)
    total = total + 1
    if (present(pair)) total = total + pair(1) * pair(2)
    if (present(square)) total = total + square(1, 2)
  end subroutine

  subroutine hand_on(total, pair, square)
    integer :: total
    integer, optional :: pair(:), square(:, :)
    call add_pair(total, pair, square)
  end subroutine
end module

program p
  use routines
  implicit none
  integer, parameter :: n = 100
  integer :: totals(n), rows(n, 2), i

  totals = 0
  rows(:, 1) = [(i, i = 1, n)]
  rows(:, 2) = 3
  !$acc parallel loop
  do i = 1, n
    call hand_on(totals(i))
    call hand_on(totals(i), pair=rows(i, :))
  end do
  if (any(totals /= 2 + 3 * rows(:, 1))) error stop 1
end program
