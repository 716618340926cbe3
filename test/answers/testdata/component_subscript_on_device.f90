! A subscript of a deep copy may be current only on the device: under another name, after enter data, or behind a queue.
module m
  type tile; real(8), allocatable :: u(:); end type
  integer :: k
  !$acc declare create(k)
end module
program p
  use m
  type(tile) :: tiles(2)
  real(8) :: r
  integer :: j
  do i = 1, 2; allocate(tiles(i)%u(4)); tiles(i)%u = i; end do
  !$acc enter data copyin(tiles)
  do i = 1, 2
    !$acc enter data copyin(tiles(i)%u)
  end do
  k = 1; j = 1
  associate (at => k)
    !$acc serial
    k = 2
    !$acc end serial
    !$acc kernels
    r = tiles(at)%u(1)
    !$acc end kernels
  end associate
  !$acc enter data copyin(j)
  !$acc serial present(j)
  j = 2
  !$acc end serial
  !$acc kernels
  r = r + 10 * tiles(j)%u(1)
  !$acc end kernels
  !$acc exit data delete(j)
  j = 1
  !$acc kernels async(1)
  do i = 1, 100000; if (tiles(1)%u(1) > 0) j = 2; end do
  !$acc end kernels
  !$acc kernels async(1)
  r = r + 100 * tiles(j)%u(1)
  !$acc end kernels
  !$acc wait
  if (r /= 222) stop 1
end
