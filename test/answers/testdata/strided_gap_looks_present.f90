! warnings: 3
! Elements in the gaps of a strided section are absent, and can be mapped and unmapped by themselves.
program gaps
  use openacc
  implicit none
  real(8) :: a(3, 100), b(200)
  integer :: j
  logical :: apart
  apart = acc_get_device_type() /= acc_device_host

  a = 1
  !$acc data copy(a(1:3:2, :))
  !$acc parallel loop copy(a(2, :))
  do j = 1, 100
    a(2, j) = a(2, j) + 6
  end do
  if (any(a(2, :) /= 7)) stop 1
  call add(a(2, :), 1d0)
  call add(a(3, :), 1d0)
  if (any(a(2, :) /= 8)) stop 2
  !$acc end data
  if (any(a(1, :) /= 1) .or. any(a(2, :) /= 8) .or. any(a(3, :) /= 2)) stop 3

  ! Sections whose spans overlap only in part, and one that lies in the gaps of a later one.
  a = 1
  !$acc data copy(a(1, :))
  call add(a(2, :), 1d0)
  call add(a(1, :), 2d0)
  !$acc parallel loop copy(a(3, :))
  do j = 1, 100
    a(3, j) = 4
  end do
  !$acc end data
  !$acc data copy(a(:, 2))
  call add(a(1, 1:3:2), 10d0)
  !$acc end data
  if (a(1, 3) /= 13 .or. a(1, 2) /= 3 .or. any(a(2, :) /= 2) .or. any(a(3, :) /= 4)) stop 4

  ! Each section has counts of its own, and nothing comes back from a gap.
  a = 1
  !$acc enter data copyin(a(:, 1:100:99))
  if (apart .and. acc_is_present(a(:, 2))) stop 5
  !$acc enter data copyin(a(:, 2))
  call add(a(:, 2), 1d0)
  call add(a(:, 100), 2d0)
  !$acc exit data copyout(a(:, 2))
  if (any(a(:, 2) /= 2)) stop 6
  !$acc update self(a)
  !$acc exit data copyout(a)
  if (any(a(:, 3) /= 1) .or. any(a(:, 100) /= 3) .or. apart .and. acc_is_present(a(:, 1))) stop 7

  ! A region with no clause reaches an absent section, and then two present ones.
  b = 0
  !$acc enter data copyin(b(1:100))
  !$acc kernels
  b(150:160) = 5
  !$acc end kernels
  if (any(b(150:160) /= 5)) stop 9
  b(150:160) = 0
  !$acc enter data copyin(b(101:200))
  call add(b, 1d0)
  !$acc exit data copyout(b(1:100), b(101:200))
  if (any(b /= 1)) stop 8
contains
  subroutine add(x, amount)
    real(8) :: x(:), amount
    !$acc kernels
    x = x + amount
    !$acc end kernels
  end subroutine
end program
