! devices: host
! Products of matrices in every order of their loops, which the CPU reorders and runs in blocks. Every value is a small
! whole number, so each form must give exactly what matmul does.
include 'check.inc'

module products
  implicit none
contains
  subroutine ijk(m, n, l, a, b, c)
    integer, intent(in) :: m, n, l
    real(8), intent(in) :: a(m, l), b(l, n)
    real(8), intent(inout) :: c(m, n)
    integer :: i, j, k
    !$acc kernels
    do i = 1, m
      do j = 1, n
        do k = 1, l
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine ikj(m, n, l, a, b, c)
    integer, intent(in) :: m, n, l
    real(8), intent(in) :: a(m, l), b(l, n)
    real(8), intent(inout) :: c(m, n)
    integer :: i, j, k
    !$acc kernels
    do i = 1, m
      do k = 1, l
        do j = 1, n
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine jik(m, n, l, a, b, c)
    integer, intent(in) :: m, n, l
    real(8), intent(in) :: a(m, l), b(l, n)
    real(8), intent(inout) :: c(m, n)
    integer :: i, j, k
    !$acc kernels
    do j = 1, n
      do i = 1, m
        do k = 1, l
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine jki(m, n, l, a, b, c)
    integer, intent(in) :: m, n, l
    real(8), intent(in) :: a(m, l), b(l, n)
    real(8), intent(inout) :: c(m, n)
    integer :: i, j, k
    !$acc kernels
    do j = 1, n
      do k = 1, l
        do i = 1, m
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine kij(m, n, l, a, b, c)
    integer, intent(in) :: m, n, l
    real(8), intent(in) :: a(m, l), b(l, n)
    real(8), intent(inout) :: c(m, n)
    integer :: i, j, k
    !$acc kernels
    do k = 1, l
      do i = 1, m
        do j = 1, n
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine kji(m, n, l, a, b, c)
    integer, intent(in) :: m, n, l
    real(8), intent(in) :: a(m, l), b(l, n)
    real(8), intent(inout) :: c(m, n)
    integer :: i, j, k
    !$acc kernels
    do k = 1, l
      do j = 1, n
        do i = 1, m
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine scaled(alpha, a, b, beta, c)
    real(8), intent(in) :: alpha, beta, a(:, :), b(:, :)
    real(8), intent(inout) :: c(:, :)
    real(8) :: right
    integer :: i, j, k
    !$acc parallel loop private(right)
    do j = 1, size(c, 2)
      c(:, j) = beta * c(:, j)
      do k = 1, size(a, 2)
        right = alpha * b(k, j)
        !$acc loop vector
        do i = 1, size(c, 1)
          c(i, j) = c(i, j) + right * a(i, k)
        end do
      end do
    end do
  end subroutine

  subroutine by_columns(a, b, c)
    real, intent(in) :: a(:, :), b(:, :)
    real, intent(out) :: c(:, :)
    integer :: j, k
    !$acc parallel loop
    do j = 1, size(c, 2)
      c(:, j) = 0
      do k = 1, size(a, 2)
        c(:, j) = c(:, j) + a(:, k) * b(k, j)
      end do
    end do
  end subroutine

  subroutine summed(a, b, c)
    real(8), intent(in) :: a(:, :), b(:, :)
    real(8), intent(out) :: c(:, :)
    real(8) :: total
    integer :: i, j, k
    !$acc parallel loop collapse(2) private(total)
    do i = 1, size(c, 1)
      do j = 1, size(c, 2)
        total = 0
        !$acc loop reduction(+:total)
        do k = 1, size(a, 2)
          total = total + a(i, k) * b(k, j)
        end do
        c(i, j) = total
      end do
    end do
  end subroutine

  subroutine shortest(a, b, c)
    integer(2), intent(in) :: a(:, :, :), b(:, :, :)
    integer, intent(inout) :: c(:, :, :)
    integer :: i, j, k, batch
    !$acc parallel loop collapse(2)
    do batch = 1, size(c, 3)
      do j = 1, size(c, 2)
        do k = 1, size(a, 2)
          do i = 1, size(c, 1)
            c(i, j, batch) = min(c(i, j, batch), int(a(i, k, batch)) + b(k, j, batch))
          end do
        end do
      end do
    end do
  end subroutine
end module

program fortran_cpu_products
  use checks
  use products
  implicit none
  ! Either side of a block, a strip, a band and a tile; and nothing at all.
  call every_form(1, 1, 1)
  call every_form(11, 3, 2)
  call every_form(13, 5, 17)
  call every_form(25, 31, 1)
  call every_form(7, 193, 4)
  call every_form(0, 9, 9)
  call every_form(9, 9, 0)
  call every_form(101, 197, 38)
  call finish()
contains
  function filled(rows, columns, seed) result(values)
    integer, intent(in) :: rows, columns, seed
    real(8) :: values(rows, columns)
    integer :: i
    values = reshape([(mod(i * seed + i / 7, 9) - 4, i = 1, rows * columns)], [rows, columns])
  end function

  subroutine every_form(m, n, l)
    integer, intent(in) :: m, n, l
    real(8), allocatable :: a(:, :), b(:, :), c(:, :), first(:, :), want(:, :)
    real, allocatable :: single(:, :)
    allocate (a(m, l), b(l, n), c(m, n), first(m, n), want(m, n), single(m, n))
    a = filled(m, l, 2)
    b = filled(l, n, 5)
    first = filled(m, n, 4)
    want = matmul(a, b)
    c = first
    call ijk(m, n, l, a, b, c)
    call check('ijk', all(same(c, first + want)))
    call ikj(m, n, l, a, b, c)
    call check('ikj', all(same(c, first + 2 * want)))
    call jik(m, n, l, a, b, c)
    call check('jik', all(same(c, first + 3 * want)))
    call jki(m, n, l, a, b, c)
    call check('jki', all(same(c, first + 4 * want)))
    call kij(m, n, l, a, b, c)
    call check('kij', all(same(c, first + 5 * want)))
    call kji(m, n, l, a, b, c)
    call check('kji', all(same(c, first + 6 * want)))
    c = first
    call scaled(3.0_8, a, b, -2.0_8, c)
    call check('scaled', all(same(c, 3 * want - 2 * first)))
    c = first
    call scaled(1.0_8, a(m:1:-2, :), b, 0.0_8, c(m:1:-2, :))
    call check('strided', all(same(c(m:1:-2, :), want(m:1:-2, :))))
    call check('between the strides', all(same(c(m - 1:1:-2, :), first(m - 1:1:-2, :))))
    call by_columns(real(a), real(b), single)
    call check('by columns', all(same(single, real(want))))
    call summed(a, b, c)
    call check('summed', all(same(c, want)))
    call paths(m, n, l)
  end subroutine

  subroutine paths(m, n, l)
    integer, intent(in) :: m, n, l
    integer(2), allocatable :: a(:, :, :), b(:, :, :)
    integer, allocatable :: got(:, :, :), want(:, :, :)
    integer :: i, j, batch
    allocate (a(m, l, 3), b(l, n, 3), got(m, n, 3), want(m, n, 3))
    do batch = 1, 3
      a(:, :, batch) = int(filled(m, l, batch), 2)
      b(:, :, batch) = int(filled(l, n, batch + 3), 2)
      do j = 1, n
        do i = 1, m
          want(i, j, batch) = min(2, int(minval(a(i, :, batch) + b(:, j, batch))))
        end do
      end do
    end do
    got = 2
    call shortest(a, b, got)
    call check('shortest', all(got == want))
  end subroutine
end program
