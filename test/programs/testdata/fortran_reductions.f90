! Reductions and atomics in Fortran's spellings.
include 'check.inc'

program reductions
  use checks
  implicit none
  integer, parameter :: n = 3001
  integer :: a(n), tickets(n), bins(0:6), rows(30), i, j, total, high, both, either, parity, next, mine
  real(8) :: product, low
  complex(8) :: z
  logical :: every, some, even, odd

  a = [(mod(37 * i, 1009) + 1, i = 1, n)]
  total = 5
  high = -5000
  product = 3
  low = 5000
  z = (1, 1)
  !$acc parallel loop reduction(+:total, z) reduction(*:product) reduction(max:high) reduction(min:low)
  do i = 1, n
    total = total + a(i)
    z = z + cmplx(1, -a(i), 8)
    if (mod(i, 1000) == 0) product = product * 2
    high = max(high, -a(i))
    low = min(real(a(i), 8), low)
  end do
  call check('sums', total == sum(a) + 5 .and. nint(real(z)) == n + 1 .and. nint(aimag(z)) == 1 - sum(a))
  call check('a product and extremes', same(product, 24d0) .and. high == -1 .and. same(low, 1d0))

  both = not(1)
  either = 4096
  parity = 5
  every = .true.
  some = .false.
  even = .false.
  odd = .true.
  !$acc parallel loop reduction(iand:both) reduction(ior:either) reduction(ieor:parity) &
  !$acc reduction(.and.:every) reduction(.or.:some) reduction(.eqv.:even) reduction(.neqv.:odd)
  do i = 1, n
    both = iand(both, not(merge(8, 0, i == 2000)))
    either = ior(either, a(i))
    parity = ieor(a(i), parity)
    every = every .and. i /= 2999
    some = some .or. i == 1500
    even = even .eqv. i > 3
    odd = odd .neqv. i <= 5
  end do
  call check('bits', both == not(9) .and. either == 5119 .and. parity == ieor(5, iparity(a)))
  call check('truths', .not. every .and. some .and. even .and. .not. odd)

  bins = 1
  !$acc parallel loop reduction(+:bins)
  do i = 1, n
    bins(mod(a(i), 7)) = bins(mod(a(i), 7)) + 1
  end do
  call check('an array', all(bins == [(1 + count(mod(a, 7) == j), j = 0, 6)]))

  !$acc parallel loop gang private(mine)
  do j = 1, 30
    mine = j
    !$acc loop vector reduction(+:mine)
    do i = 100 * j - 99, 100 * j
      mine = mine + a(i)
    end do
    rows(j) = mine
  end do
  call check('an inner loop', all(rows == [(j + sum(a(100 * j - 99:100 * j)), j = 1, 30)]))

  total = 0
  high = 0
  !$acc kernels
  do i = 1, n
    total = total + a(i)
    high = max(high, a(i))
  end do
  !$acc end kernels
  call check('found in kernels', total == sum(a) .and. high == 1009)

  bins = 0
  next = 0
  high = 0
  either = 0
  tickets = 0
  !$acc parallel loop private(mine) copy(next, high, either, low)
  do i = 1, n
    !$acc atomic
    bins(mod(i, 7)) = bins(mod(i, 7)) + 1
    !$acc atomic update
    high = max(high, a(i))
    !$acc end atomic
    !$acc atomic update
    either = ior(a(i), either)
    !$acc atomic write
    low = 2.5d0
    !$acc atomic capture
    next = next + 1
    mine = next
    !$acc end atomic
    !$acc atomic write
    tickets(mine) = i
  end do
  call check('atomic updates', sum(bins) == n .and. bins(0) == 428 .and. high == 1009 .and. either == 1023)
  call check('atomic write and capture', same(low, 2.5d0) .and. next == n .and. sum(tickets) == n * (n + 1) / 2)
  call finish()
end program
