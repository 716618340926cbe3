! Locality specifiers work in host code and in regions, though gfortran reads them only from version 15 on.
program locality
  implicit none
  integer, parameter :: n = 1000
  integer :: a(n), counts(4), pair(2), i, j, total, top, base
  total = 0
  top = 0
  a = [(mod(7 * i, 101), i = 1, n)]

  sums: do concurrent (i = 1:n, a(i) > 3) default(none) shared(a) reduce(+:total) & ! a comment
      reduce(max:top); total = total + a(i)
    top = max(top, a(i))
  end do sums
  if (total /= sum(a, a > 3) .or. top /= 100) error stop 1

  counts = 1
  do concurrent (i = 1:n) reduce(+:counts)
    counts(mod(i, 4) + 1) = counts(mod(i, 4) + 1) + 1
  end do
  if (any(counts /= 251)) error stop 2

  ! The host's data is what counts, even if the device has a copy.
  !$acc enter data create(a)
  pair = -1
  base = 5
  do concurrent (i = 1:n) local(pair) local_init(base)
    base = base + i
    pair = [base, 1]
    a(i) = sum(pair)
  end do
  !$acc exit data delete(a)
  if (any(a /= [(i + 6, i = 1, n)]) .or. any(pair /= -1) .or. base /= 5) error stop 3

  total = 0
  !$acc parallel loop copy(total)
  do concurrent (j = 1:10, i = 1:n) reduce(+:total)
    total = total + a(i)
  end do
  if (total /= 10 * sum(a)) error stop 4
end program
