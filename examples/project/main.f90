! One program from C and Fortran, with a build file for each of Make, CMake, Meson and Autoconf.
! docs/builds.md has the commands.
program main
  use, intrinsic :: iso_c_binding
  use physics
  implicit none
  interface
    real(c_double) function total(n, values) bind(c)
      import
      integer(c_int), value :: n
      real(c_double), intent(in) :: values(n)
    end function
  end interface
  integer, parameter :: n = 100
  real(c_double) :: energies(n)
  integer :: i

  !$acc data create(energies)
  !$acc parallel loop
  do i = 1, n
    energies(i) = energy(2d0, real(i, 8))
  end do
  print '(a, i0)', 'total energy ', nint(total(n, energies))
  !$acc end data
end program
