! Constants may ask about themselves, and a dummy about a later one;
! a volatile or asynchronous statement may name a variable of the host.
module tables
  implicit none
  integer, parameter :: weights(0:1, 3) = reshape([1, 2, 3, 4, 5, 6], shape(weights))
  real(8), parameter :: largest = huge(largest)
contains
  subroutine copy_word(to, from)
    character(5) :: from
    character(len(from)) :: to
    to = from
  end subroutine
end module

program declarations_in_disguise
  use tables
  integer, parameter :: squares(4) = [(i**2, i = 1, size(squares))]
  integer :: total, counts(2)
  real(8) :: limit
  character(5) :: word, given = 'hello'

  counts = 0
  kount = 5
  !$acc serial copy(total, limit, kount, counts, word)
  call copy_word(word, given)
  total = weights(0, 3) + squares(4)
  limit = largest
  call count_up()
  !$acc end serial
  if (total /= 21 .or. limit /= huge(1d0)) error stop 1
  if (kount /= 6 .or. any(counts /= 1)) error stop 2
  if (word /= 'hello') error stop 3
contains
  subroutine count_up()
    volatile :: kount
    asynchronous :: counts
    kount = kount + 1
    counts = counts + 1
  end subroutine
end program
