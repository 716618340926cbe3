! flags: -finteger-4-integer-8 -freal-4-real-8 -fmodule-private -fdec-static -finit-integer=0 -ffast-math
! Kernels agree with gfortran on which kinds these flags promote, which names a module hides, and what parentheses group.
module hidden
  integer :: k = 1
end module

program p
  use hidden
  implicit integer(2) (j)
  enum, bind(c)
    enumerator :: first = 1
  end enum
  integer, parameter :: most = huge(most)
  integer :: got(8), want(8)
  logical :: odd(5)
  real :: big, lost
  k = 5
  big = 1d20 * (1 + command_argument_count())
  want = [integer :: kind(odd), kind(real(k, 4)), kind(int(big, 4)), kind(first), [(kind(j), j=1, 1)], k, most, 2]
  !$acc kernels
  got = [integer :: kind(odd), kind(real(k, 4)), kind(int(big, 4)), kind(first), [(kind(j), j=1, 1)], k, most, fresh() + fresh()]
  odd = mod([1, 2, 3, 4, 5], 2) == 1
  lost = (big + k) - big
  !$acc end kernels
  if (any(got /= want)) stop 1
  if (count(odd) /= 3 .or. .not. odd(5)) stop 2
  if (lost /= 0) stop 3
contains
  integer function fresh()
    integer, automatic :: calls
    save
    calls = calls + 1
    fresh = calls
  end function
end
