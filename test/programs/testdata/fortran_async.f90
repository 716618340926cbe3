! Optimised host code must see what a queue wrote once it has waited, though no argument of the wait says so.
include 'check.inc'

module transfers
  implicit none
  integer :: shared(4)
contains
  subroutine start_fetch(a)
    integer, intent(inout) :: a(4)
    integer :: i
    !$acc parallel loop present(a) async(2)
    do i = 1, 4
      a(i) = a(i) + 10
    end do
    !$acc update self(a) async(2)
  end subroutine
end module

program async
  use checks
  use transfers
  use openacc
  implicit none
  integer :: a(4), b(1000), i, total
  integer, volatile :: early
  real(8), allocatable :: heap(:)

  a = 1
  total = 0
  !$acc parallel loop copy(a, total) reduction(+:total) async(1)
  do i = 1, 4
    a(i) = a(i) + i
    total = total + i
  end do
  !$acc wait(1)
  call check('a wait beside the region', a(4) == 5 .and. total == 10)

  ! Each early read tempts the compiler to keep the value. Its result is not used, since it is a race.
  !$acc enter data copyin(a)
  call start_fetch(a)
  early = a(1)
  !$acc wait(2)
  call check('a wait in the caller', a(1) == 12)
  call start_fetch(a)
  early = a(1)
  call acc_wait(2)
  call check('a wait by the library', a(1) == 22)
  call start_fetch(a)
  early = a(1)
  call wait_elsewhere()
  call check('a wait in another procedure', a(1) == 32)
  call start_fetch(a)
  early = a(1)
  do while (.not. acc_async_test(2))
  end do
  call check('polling', a(1) == 42)
  !$acc exit data delete(a)

  shared = 3
  !$acc data copyin(shared)
  call start_fetch(shared)
  early = shared(2)
  !$acc wait
  call check('a module variable', shared(2) == 13)
  !$acc end data

  allocate (heap(1000))
  b = 2
  !$acc enter data create(heap) copyin(b) async(1)
  !$acc kernels present(heap, b) async(1)
  heap(:) = b * 0.5d0
  !$acc end kernels
  !$acc parallel loop present(heap, b) wait(1) async(3)
  do i = 1, 1000
    b(i) = int(heap(i)) + i
  end do
  !$acc exit data copyout(heap, b) async(3)
  call acc_wait_all()
  call check('one queue waits for another', all(same(heap, 1d0)) .and. all(b == [(i + 1, i = 1, 1000)]))
  deallocate (heap)
  call finish()
contains
  subroutine wait_elsewhere()
    !$acc wait
  end subroutine
end program
