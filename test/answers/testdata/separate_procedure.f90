! A region calls a separate module procedure whose body is in the same file, as it would any other.
module tally
  integer :: total = 0
  interface
    module subroutine add(n)
      integer, intent(in) :: n
    end subroutine
  end interface
end module

submodule (tally) adding
contains
  module procedure add
    total = total + n
  end procedure
end submodule

program p
  use tally
  !$acc serial copy(total)
  total = 1
  call add(2)
  total = total * 2
  !$acc end serial
  if (total /= 6) stop 1
end
