! Loops on complex numbers run as vectors of their parts. They are compared with gfortran's code for the same statements.
module forms
  implicit none
  integer, parameter :: n = 83
contains
  subroutine compute(i, a, b, w, results)
    !$acc routine seq
    integer, value :: i
    complex(8), value :: a, b, w
    complex(8), intent(inout) :: results(n, 7)
    complex(8) :: z
    complex(4) :: narrow
    integer :: k
    results(i, 1) = a * conjg(b) - w * 2 + (3 - a) / 4 + a**2
    results(i, 2) = a / b + 1 / b + (a * 1d300) / (b * 1d300)
    results(i, 3) = exp(a) + exp(cmplx(0d0, abs(b), 8))
    z = a
    z = z * (0, 1)
    z%im = z%im + 1
    results(i, 4) = merge(z, -z, real(z) > 0 .or. a == b)
    z = 0
    k = 0
    do while (k < 9 .and. abs(z * z) < 4)
      z = z * z + a / 2
      k = k + 1
    end do
    results(i, 5) = z + k
    narrow = cmplx(i, -i, 4)
    results(i, 6) = narrow * narrow + int(narrow)
    results(i, 7) = exp(cmplx(709.9d0, 0.8d0, 8) + 0 * a) * 1d-308
  end subroutine
end module

program complex_in_vectors
  use forms
  implicit none
  complex(8) :: a(n), b(n), got(n, 7), expected(n, 7), w, total, last
  integer :: i
  a = [(cmplx(2 * sin(1d0 * i), cos(3d0 * i), 8), i = 1, n)]
  b = [(cmplx(cos(2d0 * i), 3 * sin(5d0 * i), 8), i = 1, n)]
  b(::7) = a(::7)
  w = (0.3d0, -0.4d0)
  total = (1, 2)
  !$acc parallel loop copyin(a, b) copyout(got) reduction(+:total)
  do i = 1, n
    call compute(i, a(i), b(i), w, got)
    if (a(i) /= b(i)) total = total + a(i) * b(i)
  end do
  do i = 1, n
    call compute(i, a(i), b(i), w, expected)
  end do
  if (.not. all(abs(got - expected) <= 1d-12 * (1 + abs(expected)))) error stop 1
  if (.not. abs(total - (1, 2) - sum(a * b, a /= b)) <= 1d-12) error stop 2

  !$acc kernels
  do i = 1, n
    last = exp(a(i)) * w
    b(i) = last * last
  end do
  !$acc end kernels
  if (.not. abs(last - exp(a(n)) * w) <= 1d-12) error stop 3
  if (.not. all(abs(b - (exp(a) * w)**2) <= 1d-12)) error stop 4
end program
