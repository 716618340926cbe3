! What the rules on storage keep apart stays parallel.
module storage
  implicit none
  type grid
    integer :: nx, ny
    real, allocatable :: u(:, :), v(:, :)
  end type
  integer :: levels
contains
  subroutine column(x, n)
    integer :: n, k
    real :: x(n)
    do k = 2, n
      x(k) = x(k - 1) + x(k)
    end do
  end subroutine

  subroutine deep_column(x)
    real :: x(*)
    call column(x, levels)
  end subroutine

  subroutine line(x)
    real :: x(:)
    x(2) = x(1)
  end subroutine

  subroutine elements(a, b, n, m)
    integer :: n, m, i, j
    real :: a(n, m), b(n, m, 4)
    !$acc kernels
    do j = 1, m ! // remark: loop 'j': gang .* if a test at run time shows that a_extent >= n$
      call column(a(1, j), n)
    end do
    do j = 1, m ! // remark: loop 'j': gang .* if a test at run time shows that a_extent >= levels$
      call deep_column(a(1, j))
    end do
    do j = 1, m ! // remark: loop 'j': gang \(across threads\), vector \(SIMD lanes\)$
      call line(b(1, j, :))
    end do
    do j = 2, m ! // remark: loop 'j' is sequential
      call line(b(1, j, :))
      b(1, j - 1, 2) = 0
    end do
    !$acc end kernels
  end subroutine

  subroutine associated_components(g)
    type(grid) :: g
    integer :: i, j
    associate (nx => g%nx, u => g%u, v => g%v)
      !$acc kernels ! // remark: implicit copyin\(nx\), passed by value
      do j = 1, g%ny ! // remark: loop 'j': gang \(across threads\)$
        do i = 1, nx
          u(i, j) = v(j, i)
        end do
      end do
      !$acc end kernels
    end associate
  end subroutine

  subroutine one_declaration(n)
    real :: a(100), b(100)
    integer :: n, i
    common /fields/ a, b
    !$acc kernels
    do i = 1, n ! // remark: loop 'i': gang \(across threads\), vector \(SIMD lanes\)$
      a(i) = b(101 - i)
    end do
    !$acc end kernels
  end subroutine
end module
