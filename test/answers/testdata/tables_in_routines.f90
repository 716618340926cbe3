! A routine's tables have the values of their data statements and initializers, whatever their type.
module fits
  implicit none
  type :: species
    character(4) :: name = 'none'
    real(8) :: mass = 1
    integer :: charge(2) = [-1, 1]
  end type
  type :: isotope
    real(8) :: mass
    integer :: charge(2)
  end type
  type(species), parameter :: known(3) = [species('H2O', 18d0), species(), species('CO2', 44d0, [0, 4])]
contains
  subroutine look_up(k, found, name)
    !$acc routine seq
    integer, intent(in) :: k
    real(8), intent(out) :: found(9)
    character(*), intent(out) :: name
    integer, parameter :: three = 3
    integer :: i, j, steps(0:5), mask
    real(8) :: c(2, 3), d, e(4)
    real :: pi = 4 * atan(1.0), roots(3) = sqrt([1., 4., 9.])
    complex :: z(2)
    logical :: odd(3)
    character(3) :: months(3), greeting * 5 = 'hi'
    type(isotope) :: own(2)
    type(species) :: plain = species(mass=7)
    data ((c(i, j), j = 1, 3), i = 1, 2) / 1.5d0, -2.5, +3, three * 0.25d0 /, d, e(2:) / 9, 2 * 8, -7 /
    data steps / 2 * 1, 4 * -6 /, z / (1, 2), (-3., 4.) / odd / .true., .false., .true. /
    data months / 'jan', 'feb', 'm' /, mask / z'ff' /
    data own(1) / isotope(48d0, [1, 2]) /, own(2)%mass, own(2)%charge(2) / 5, 6 /
    found(1:5) = [c(1, k), c(2, k), d + mask, e(k + 1), real(steps(k), 8)]
    data e(1) / 4 /
    found(6) = aimag(z(min(k, 2))) + merge(pi, roots(k), odd(k)) + e(1)
    found(7) = own(min(k, 2))%mass + own(min(k, 2))%charge(2) + plain%mass + plain%charge(min(k, 2))
    found(8) = known(k)%mass + sum(known(k)%charge)
    found(9) = weighted(c, k)
    name = months(k) // greeting // known(k)%name // plain%name
  end subroutine

  real(8) function weighted(table, k)
    !$acc routine seq
    real(8), intent(in) :: table(6)
    integer, intent(in) :: k
    weighted = k * sum(table)
  end function

  integer function ticket()
    !$acc routine seq
    integer :: last
    data last / 40 /
    last = last + 1
    ticket = last
  end function
end module

program tables_in_routines
  use fits
  implicit none
  real(8) :: found(9, 3), wanted(9)
  character(20) :: names(3), name
  integer :: k, tickets(2)
  !$acc parallel loop copyout(found, names)
  do k = 1, 3
    call look_up(k, found(:, k), names(k))
  end do
  do k = 1, 3
    call look_up(k, wanted, name)
    if (any(abs(found(:, k) - wanted) > 1e-6) .or. names(k) /= name) error stop 1
  end do
  do k = 1, 2
    !$acc serial copy(tickets)
    tickets(k) = ticket()
    !$acc end serial
  end do
  if (any(tickets /= [41, 42])) error stop 2
end program
