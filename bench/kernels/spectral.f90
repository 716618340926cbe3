! Dense: derivatives within spectral elements, as small matrix products along each of three axes.
include 'bench.inc'

module kernel
  use bench
  implicit none
  integer :: points, elements
  real(dp), allocatable :: derivative(:, :), field(:, :, :, :), along_r(:, :, :, :), along_s(:, :, :, :), along_t(:, :, :, :)

contains

  subroutine gradient(n, ne, d, u, ur, us, ut)
    integer, intent(in) :: n, ne
    real(dp), intent(in) :: d(n, n), u(n, n, n, ne)
    real(dp), intent(out) :: ur(n, n, n, ne), us(n, n, n, ne), ut(n, n, n, ne)
    real(dp) :: r, s, t
    integer :: e, i, j, k, l
    !$acc parallel loop gang vector_length(128) present(d, u, ur, us, ut)
    !$omp parallel do private(r, s, t)
    do e = 1, ne
      !$acc loop vector collapse(3) private(r, s, t)
      do k = 1, n
        do j = 1, n
          !$omp simd private(r, s, t)
          do i = 1, n
            r = 0
            s = 0
            t = 0
            !$acc loop seq
            do l = 1, n
              r = r + d(i, l) * u(l, j, k, e)
              s = s + d(j, l) * u(i, l, k, e)
              t = t + d(k, l) * u(i, j, l, e)
            end do
            ur(i, j, k, e) = r
            us(i, j, k, e) = s
            ut(i, j, k, e) = t
          end do
        end do
      end do
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    points = 10
    elements = merge(5, 300, tiny)
    allocate(derivative(points, points), field(points, points, points, elements))
    allocate(along_r, along_s, along_t, mold=field)
    call randomise(derivative)
    call randomise(field)
    facts%flops = 10 * 6.0_dp * points * size(field)
  end subroutine

  subroutine run()
    integer :: pass
    !$acc data copyin(derivative, field) copyout(along_r, along_s, along_t)
    do pass = 1, 10
      call gradient(points, elements, derivative, field, along_r, along_s, along_t)
    end do
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = checksum(size(field), along_r + 2 * along_s + 3 * along_t)
  end function
end module

include 'main.inc'
