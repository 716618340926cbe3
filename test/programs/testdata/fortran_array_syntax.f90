! Array assignments, where and forall. Each is repeated on the host, on a copy.
include 'check.inc'

program array_syntax
  use checks
  implicit none
  integer, parameter :: n = 211, m = 12
  integer, target :: a(n)
  integer :: b(0:n - 1), order(n), ha(n), hb(0:n - 1), i, j, shift
  integer, pointer :: alias(:)
  real(8) :: u(m, m), v(m, m), hu(m, m), hv(m, m), x(m), hx(m), total, peak
  logical :: found

  order = [(mod(5 * i, n) + 1, i = 1, n)]
  call reset()
  !$acc kernels
  a = 2 * a + b
  b(::2) = a(n:1:-2) - 1
  b(5:4) = 0
  !$acc end kernels
  ha = 2 * ha + hb
  hb(::2) = ha(n:1:-2) - 1
  call compare('whole arrays and sections')

  shift = opaque(3)
  !$acc kernels
  a(2:) = a(:n - 1)
  b = b(n - 1:0:-1) + b(7)
  a(1 + shift:100 + shift) = a(1:100) + a(4:103)
  !$acc end kernels
  ha(2:) = ha(:n - 1)
  hb = hb(n - 1:0:-1) + hb(7)
  ha(4:103) = ha(1:100) + ha(4:103)
  call compare('the right side is read first')

  alias => a(2:)
  !$acc data copy(a)
  !$acc kernels
  alias = a(:n - 1)
  !$acc end kernels
  !$acc end data
  ha(2:) = ha(:n - 1)
  call compare('overlap through a pointer')

  !$acc kernels
  b = a(order)
  a(order) = a + [(i, i = 1, n)]
  !$acc end kernels
  hb = ha(order)
  ha(order) = ha + [(i, i = 1, n)]
  call compare('vector subscripts and a constructor')

  !$acc kernels
  where (mod(a, 3) == 0)
    a = a + 1
    b = a
  elsewhere (a > 100)
    where (b /= 0) a = a / b
  elsewhere
    a = -a(n:1:-1)
  end where
  !$acc end kernels
  where (mod(ha, 3) == 0)
    ha = ha + 1
    hb = ha
  elsewhere (ha > 100)
    where (hb /= 0) ha = ha / hb
  elsewhere
    ha = -ha(n:1:-1)
  end where
  call compare('where fixes its mask first')

  !$acc kernels
  forall (i = 2:n - 1, a(i) > 20) a(i) = a(i - 1) + a(i + 1)
  forall (i = 1:m, j = 1:m)
    u(i, j) = u(j, i)
    v(i, j) = u(j, i) + 1
  end forall
  !$acc end kernels
  forall (i = 2:n - 1, ha(i) > 20) ha(i) = ha(i - 1) + ha(i + 1)
  hv = hu + 1
  hu = transpose(hu)
  call compare('forall')

  !$acc kernels
  u(2:m - 1, 2:m - 1) = (u(:m - 2, 2:m - 1) + u(3:, 2:m - 1) + u(2:m - 1, :m - 2) + u(2:m - 1, 3:)) / 4
  v(1, :) = v(:, 2)
  !$acc end kernels
  hu(2:m - 1, 2:m - 1) = (hu(:m - 2, 2:m - 1) + hu(3:, 2:m - 1) + hu(2:m - 1, :m - 2) + hu(2:m - 1, 3:)) / 4
  hv(1, :) = hv(:, 2)
  call compare('a stencil in place, and a row from a column')

  !$acc kernels
  x = matmul(u, x)
  v = matmul(transpose(u), v)
  !$acc end kernels
  hx = matmul(hu, hx)
  hv = matmul(transpose(hu), hv)
  call compare('matmul')

  !$acc kernels
  total = sum(u * v, mask=u > 30) + dot_product(x, u(:, 1))
  peak = maxval(abs(u - v))
  found = any(a == 17)
  x = sum(u, dim=1) - minval(v, dim=2)
  a = a - maxval(a)
  !$acc end kernels
  call check('sum', same(total, sum(hu * hv, mask=hu > 30) + dot_product(hx, hu(:, 1))))
  call check('maxval and any', same(peak, maxval(abs(hu - hv))) .and. found)
  hx = sum(hu, dim=1) - minval(hv, dim=2)
  ha = ha - maxval(ha)
  call compare('reductions inside array expressions')

  !$acc parallel loop private(x)
  do j = 1, m
    x = u(:, j)**2
    u(2:, j) = u(:m - 1, j)
    where (x > 900) v(:, j) = x / 2 + sum(x)
  end do
  do j = 1, m
    x = hu(:, j)**2
    hu(2:, j) = hu(:m - 1, j)
    where (x > 900) hv(:, j) = x / 2 + sum(x)
  end do
  x = hx
  call compare('inside a loop')
  call finish()
contains
  subroutine reset()
    a = [(i, i = 1, n)]
    b = [(mod(7 * i, 13), i = 1, n)]
    u = reshape([(mod(11 * i, 61), i = 1, m * m)], [m, m])
    v = reshape([(mod(5 * i, 17), i = 1, m * m)], [m, m])
    x = [(i - 4, i = 1, m)]
    ha = a
    hb = b
    hu = u
    hv = v
    hx = x
  end subroutine

  subroutine compare(what)
    character(*), intent(in) :: what
    call check(what, all(a == ha) .and. all(b == hb) .and. all(same(u, hu)) .and. all(same(v, hv)) .and. all(same(x, hx)))
    call reset()
  end subroutine
end program
