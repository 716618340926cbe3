program between_files
  use scratch_library
  implicit none
  integer, parameter :: n = 10000
  real(8) :: a(n), f(3), g(5), x, rows(400, 100), few(100)
  integer :: i
  f = 0
  g = 0
  !$acc kernels
  do concurrent (i = 1:n)
    call fixed_size(i, f)
    call any_size(i, g, x)
    a(i) = f(1) + f(3) + sum(g) + x
  end do
  !$acc end kernels
  if (any(a /= [(8 * i, i = 1, n)])) stop 1

  !$acc parallel loop
  do i = 1, n
    call fixed_size(i, f)
    a(i) = f(2)
  end do
  if (any(a /= [(2 * i, i = 1, n)]) .or. f(1) /= n) stop 2

  ! Programs also say intent(out) of an array of which each call sets a part.
  !$acc parallel loop
  do i = 1, 100
    call own_element(i, few)
  end do
  if (any(few /= [(i, i = 1, 100)])) stop 3

  !$acc parallel loop gang
  do i = 1, 100
    call row(rows(:, i), 400, 3 + i / 200)
  end do
  if (any(rows(:, 7) /= [(3 * i, i = 1, 400)])) stop 4
contains
  subroutine row(r, n, m)
    !$acc routine vector
    integer, intent(in) :: n, m
    real(8) :: r(n), w(8)
    integer :: i, k
    !$acc loop vector
    do i = 1, n
      do k = 1, m
        w(k) = i
      end do
      r(i) = sum(w(1:m))
    end do
  end subroutine
end
