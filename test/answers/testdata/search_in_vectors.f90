! Searches that end at every place, or not at all, along dense rows and rows with a stride. The index and the scalars
! that the loop sets keep their last values, and a scalar that is carried is seen by the next test.
program search_in_vectors
  implicit none
  integer, parameter :: n = 70
  real(8) :: a(2 * n, n + 1)
  integer :: i, j
  do j = 1, n + 1
    a(:, j) = [(merge(-100 - i, i, i == j .or. i == j + 3), i = 1, 2 * n)]
  end do
  call check(a(:n, :))
  call check(a(::2, :))
contains
  subroutine check(rows)
    real(8), intent(in) :: rows(:, :)
    integer :: got(4, n + 1), expected(4, n + 1), j
    do j = 1, n + 1
      call search(rows, j, expected(:, j))
    end do
    !$acc parallel loop copyin(rows) copyout(got)
    do j = 1, n + 1
      call search(rows, j, got(:, j))
    end do
    if (any(got /= expected)) error stop 1
  end subroutine

  subroutine search(rows, j, found)
    !$acc routine seq
    real(8), intent(in) :: rows(:, :)
    integer, intent(in) :: j
    integer, intent(out) :: found(4)
    real(8) :: magnitude, before
    integer :: i
    do i = 1, size(rows, 1)
      magnitude = abs(rows(i, j))
      if (magnitude > 1.5 * n .and. rows(i, j) < 0 .or. magnitude > 1000) exit
    end do
    found(1:2) = [i, int(magnitude)]
    i = 1
    do while (i < size(rows, 1) .and. rows(i, j) > 0)
      i = i + 1
    end do
    found(3) = i
    before = 0
    do i = 1, size(rows, 1)
      if (rows(i, j) < before) exit
      before = rows(i, j)
    end do
    found(4) = i
  end subroutine
end program
