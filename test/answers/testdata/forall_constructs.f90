! Each assignment in a forall runs for all the indices before the next, within nested foralls and wheres too. The
! host's compiler gives the expected values.
module sweeps
  implicit none
  integer, parameter :: n = 12
contains
  subroutine sweep(a, b, last)
    !$acc routine seq
    integer :: a(n, n), b(n, n), last(n), i, j
    forall (i = 2:n)
      forall (j = 1:n, a(i - 1, j) > 2) a(i, j) = a(i - 1, n + 1 - j) - 1
    end forall
    forall (i = 2:n, mod(a(i, 1), 4) /= 0)
      where (a(i - 1, :) > 5)
        a(i, :) = a(i - 1, :) - 4
        b(i, :) = a(i - 1, :) + b(i - 1, :)
      elsewhere (b(n + 2 - i, :) > 3)
        where (a(i - 1, :) /= 0) b(i, :) = 100 / a(i - 1, :)
        a(i, :) = b(i - 1, :)
      elsewhere
        a(i, :) = -a(n + 1 - i, :)
      end where
    end forall
    forall (i = 1:n)
      forall (j = 1:last(n + 1 - i))
        b(i, j) = b(j, i) + 1
        a(j, i) = a(i, j) + b(j, i)
      end forall
      last(i) = last(n + 1 - i) - 1
    end forall
  end subroutine
end module

program forall_constructs
  use sweeps
  implicit none
  integer :: a(n, n), b(n, n), last(n), want_a(n, n), want_b(n, n), want_last(n), i

  a = reshape([(mod(7 * i, 11), i = 1, n * n)], [n, n])
  b = reshape([(mod(5 * i, 13), i = 1, n * n)], [n, n])
  last = [(mod(5 * i, n) + 1, i = 1, n)]
  want_a = a
  want_b = b
  want_last = last
  call sweep(want_a, want_b, want_last)
  !$acc serial
  call sweep(a, b, last)
  !$acc end serial
  if (any(a /= want_a) .or. any(b /= want_b) .or. any(last /= want_last)) error stop 1

  want_a(2:, :) = merge(a(:n - 1, :), a(2:, :), a(:n - 1, :) > 0)
  !$acc kernels
  forall (i = 2:n)
    where (a(i - 1, :) > 0) a(i, :) = a(i - 1, :)
  end forall
  !$acc end kernels
  if (any(a /= want_a)) error stop 2
end program
