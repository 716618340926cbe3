! warnings: 2
! A variable that each iteration sets before it reads is no scratch if the loop also reads it under another name.
program equivalence_as_scratch
  implicit none
  integer :: a(8), total, same, row(2), line(2), i
  equivalence (same, total), (line, row)
  total = 10
  row = 10
  !$acc kernels
  do i = 1, 8
    same = total + 1
    a(i) = same
  end do
  !$acc end kernels
  if (any(a /= [(10 + i, i = 1, 8)]) .or. total /= 18) error stop 1

  !$acc kernels
  do i = 1, 8
    line(1) = row(1) + 1
    line(2) = 0
    a(i) = line(1) + line(2)
  end do
  !$acc end kernels
  if (any(a /= [(10 + i, i = 1, 8)]) .or. row(1) /= 18) error stop 2
end program
