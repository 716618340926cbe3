! One region may use more arrays than any platform's kernel can take as arguments, on a queue too.
module fields
  real(8), allocatable, dimension(:, :, :) :: &
    a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, &
    c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, d0, d1, d2, d3, d4, d5, d6, d7, d8, d9, &
    e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, &
    g0, g1, g2, g3, g4, g5, g6, g7, g8, g9, h0, h1, h2, h3, h4, h5, h6, h7, h8, h9
contains
  subroutine step(dt, total)
    real(8) :: dt, total
    !$acc parallel loop collapse(3) reduction(+:total) async(1)
    do k = 1, 3
      do j = 1, 4
        do i = 1, 5
          a0(i, j, k) = a0(i, j, k) + dt * (a1(i, j, k) + a2(i, j, k) + a3(i, j, k) + a4(i, j, k) + a5(i, j, k) + &
            a6(i, j, k) + a7(i, j, k) + a8(i, j, k) + a9(i, j, k))
          b0(i, j, k) = b0(i, j, k) + dt * (b1(i, j, k) + b2(i, j, k) + b3(i, j, k) + b4(i, j, k) + b5(i, j, k) + &
            b6(i, j, k) + b7(i, j, k) + b8(i, j, k) + b9(i, j, k))
          c0(i, j, k) = c0(i, j, k) + dt * (c1(i, j, k) + c2(i, j, k) + c3(i, j, k) + c4(i, j, k) + c5(i, j, k) + &
            c6(i, j, k) + c7(i, j, k) + c8(i, j, k) + c9(i, j, k))
          d0(i, j, k) = d0(i, j, k) + dt * (d1(i, j, k) + d2(i, j, k) + d3(i, j, k) + d4(i, j, k) + d5(i, j, k) + &
            d6(i, j, k) + d7(i, j, k) + d8(i, j, k) + d9(i, j, k))
          e0(i, j, k) = e0(i, j, k) + dt * (e1(i, j, k) + e2(i, j, k) + e3(i, j, k) + e4(i, j, k) + e5(i, j, k) + &
            e6(i, j, k) + e7(i, j, k) + e8(i, j, k) + e9(i, j, k))
          f0(i, j, k) = f0(i, j, k) + dt * (f1(i, j, k) + f2(i, j, k) + f3(i, j, k) + f4(i, j, k) + f5(i, j, k) + &
            f6(i, j, k) + f7(i, j, k) + f8(i, j, k) + f9(i, j, k))
          g0(i, j, k) = g0(i, j, k) + dt * (g1(i, j, k) + g2(i, j, k) + g3(i, j, k) + g4(i, j, k) + g5(i, j, k) + &
            g6(i, j, k) + g7(i, j, k) + g8(i, j, k) + g9(i, j, k))
          h0(i, j, k) = h0(i, j, k) + dt * (h1(i, j, k) + h2(i, j, k) + h3(i, j, k) + h4(i, j, k) + h5(i, j, k) + &
            h6(i, j, k) + h7(i, j, k) + h8(i, j, k) + h9(i, j, k))
          total = total + a0(i, j, k) + h0(i, j, k)
        end do
      end do
    end do
  end subroutine
end module

program p
  use fields
  real(8) :: total, half = 0.5d0, two = 2
  allocate(a0(5, 4, 3), source=1d0)
  allocate(a1, a2, a3, a4, a5, a6, a7, a8, a9, b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, c0, &
    c1, c2, c3, c4, c5, c6, c7, c8, c9, d0, d1, d2, d3, d4, d5, d6, d7, d8, d9, e0, &
    e1, e2, e3, e4, e5, e6, e7, e8, e9, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, g0, &
    g1, g2, g3, g4, g5, g6, g7, g8, g9, h0, h1, h2, h3, h4, h5, h6, h7, h8, source=a0)
  allocate(h9(0:5, -1:4, 3), source=3d0)
  total = 0
  !$acc data copy(total, a0, d0, h0)
  call step(two, total)
  call step(half, total)
  !$acc wait
  !$acc end data
  if (any(a0 /= 23.5d0) .or. any(d0 /= a0) .or. any(h0 /= 28.5d0)) stop 1
  if (total /= 60 * (19 + 23 + 23.5d0 + 28.5d0)) stop 2
end program
