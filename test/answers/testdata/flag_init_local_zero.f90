! flags: -finit-local-zero -finit-integer=-7 -finit-logical=true -finit-character=65 -finit-derived
! The -finit flags give their values to the local variables and results of device code.
program p
  implicit none
  type pair
    integer :: first
    real :: second(2) = 3
  end type
  real(8) :: a(100)
  logical :: right(100)
  integer :: i
  !$acc parallel loop
  do i = 1, 100
    call tally(i, a(i))
    right(i) = started() .and. all(unset() == -7)
    block
      complex :: z
      z = z + 1
      right(i) = right(i) .and. z == 1
    end block
  end do
  if (any(a /= [(i, i=1, 100)])) stop 1
  if (.not. all(right)) stop 2
contains
  subroutine tally(i, r)
    !$acc routine seq
    integer :: i
    real(8) :: r, bins(200)
    bins(i) = bins(i) + i
    r = sum(bins)
  end subroutine

  logical function started()
    integer, save :: kept
    character(3) :: word
    type(pair) :: pairs(2)
    started = started .and. kept == -7 .and. word == 'AAA' .and. pairs(2)%first == -7 .and. pairs(2)%second(2) == 3
  end function

  function unset()
    integer :: unset(3)
    unset(1) = unset(2)
  end function
end
