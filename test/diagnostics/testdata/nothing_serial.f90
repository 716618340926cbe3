! What needs no loop directive to be parallel.
subroutine undirected(a, z, n, m, top)
  real :: a(n, n), z(:, :), t(2)
  !$acc parallel copyout(top)
  z = 0 ! // remark: loop: gang \(across threads\)
  top = maxval(a) ! // remark: loop: gang \(across threads\) // remark: implicit reduction\(max:maxval\)
  !$acc loop seq
  do k = 1, m
    do j = 1, n ! // remark: loop 'j': gang \(across threads\) // remark: on GPUs: loop 'j': gang worker // remark: implicit private\(t\)
      do i = 1, n ! // remark: on GPUs: loop 'i': gang vector
        t = [a(i, j), 1.0]
        a(i, j) = t(1) + k * t(2)
      end do
    end do
  end do
  !$acc end parallel
end subroutine

subroutine bounds_that_take_steps(a, sizes)
  real :: a(:, :, :)
  integer :: sizes(2)
  !$acc parallel loop collapse(3)
  do k = 1, 2 ! // remark: collapse\(3\)
    do j = 1, sizes(1)**2
      do i = 1, abs(sizes(2) - 1)
        a(i, j, k) = 1
      end do
    end do
  end do
end subroutine

subroutine searches(a, n, at)
  real :: a(n, n)
  integer :: at(2, 3)
  !$acc kernels
  at(:, 1) = maxloc(a, a < 9) ! // remark: implicit reduction\(max:best\) // remark: implicit reduction\(min:place\)
  at(:, 2) = findloc(a, 1.0, back=.true.) ! // remark: implicit reduction\(min:place\)
  at(:, 3) = minloc(a * a - a) ! // remark: implicit reduction\(min:best\) // remark: implicit reduction\(min:place\)
  !$acc end kernels
end subroutine

! A pure function of another file may read a common block, but no dummy of this one.
subroutine pure_elsewhere(a, n)
  interface
    pure real function twice(x)
      !$acc routine seq
      real, intent(in) :: x
    end function
  end interface
  real :: a(n), shared(100)
  common /c/ shared
  !$acc kernels
  do i = 1, n ! // remark: loop 'i': gang \(across threads\)
    a(i) = twice(a(i))
  end do
  do i = 1, 100 ! // remark: loop 'i' is sequential: it calls 'twice', whose effects are unknown
    shared(i) = twice(a(i))
  end do
  do i = 2, n ! // remark: loop 'i' is sequential: one iteration may write
    a(i) = twice(a(i - 1))
  end do
  !$acc end kernels
end subroutine
