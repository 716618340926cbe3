! devices: host discrete
! The kinds that only a CPU has.
include 'check.inc'

program wide_kinds
  use checks
  use iso_c_binding, only: c_long_double
  implicit none
  integer, parameter :: n = 50, ep = c_long_double, qp = selected_real_kind(30)
  integer(16) :: big(n), total
  real(ep) :: extended(n)
  real(qp) :: quad(n)
  complex(ep) :: z(n)
  integer :: i

  total = 0
  !$acc parallel loop reduction(+:total)
  do i = 1, n
    big(i) = 2_16**100 + i
    total = total + big(i)
    extended(i) = 1 + i * 2.0_ep**(-62)
    quad(i) = 1 + i * 2.0_qp**(-110)
    z(i) = cmplx(0, extended(i), ep) * (0, -1)
  end do
  call check('integer(16)', all(big - 2_16**100 == [(i, i = 1, n)]) .and. total == n * 2_16**100 + n * (n + 1) / 2)
  call check('extended precision', all(nint((extended - 1) * 2.0_ep**62) == [(i, i = 1, n)]))
  call check('quadruple precision', all(nint((quad - 1) * 2.0_qp**110) == [(i, i = 1, n)]))
  call check('extended complex', all(nint((real(z) - 1) * 2.0_ep**62) == [(i, i = 1, n)]))
  call finish()
end program
