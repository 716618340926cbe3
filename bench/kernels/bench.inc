! What every Fortran kernel uses. bench.h explains the facts and the checksum.
module bench
  implicit none
  integer, parameter :: sp = kind(1.0), dp = kind(1d0), i8 = selected_int_kind(18)

  type :: kernel_facts
    real(dp) :: tolerance = 1d-10, bytes = 0, flops = 0, regions = 0
  end type
  type(kernel_facts) :: facts

contains

  ! Between 0 and 1, and the same sequence in every build.
  impure elemental subroutine randomise(x)
    real(dp), intent(out) :: x
    integer(i8), save :: state = 20011
    state = mod(state * 48271, 2147483647_i8)
    x = real(state, dp) / 2147483647
  end subroutine

  real(dp) function checksum(n, values)
    integer, intent(in) :: n
    real(dp), intent(in) :: values(n)
    integer :: i
    checksum = 0
    do i = 1, n
      checksum = checksum + (abs(values(i)) + values(i) / 2) * (1 + mod(i, 251))
    end do
  end function
end module
