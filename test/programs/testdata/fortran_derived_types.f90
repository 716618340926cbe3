! Derived types, manual deep copy, and type-bound procedures.
include 'check.inc'

module models
  implicit none
  type particle
    integer(1) :: tag = 1
    real(8) :: at(3) = 0
    logical(2) :: alive = .true.
  end type
  type, extends(particle) :: ion
    integer :: charge = 0
  end type
  type patch
    character(:), allocatable :: name
    real(8), allocatable :: density(:, :)
    integer, pointer :: ids(:) => null()
    integer :: level = 0
  end type
  type domain
    type(patch), allocatable :: patches(:)
  end type
  type counter
    integer :: step = 1
    integer, allocatable :: counts(:)
  contains
    procedure :: advance
    procedure, non_overridable :: total
  end type
  type, extends(counter) :: named_counter
    real(8) :: extra = 0
  end type
contains
  subroutine advance(self, times)
    class(counter), intent(inout) :: self
    integer, intent(in) :: times
    integer :: i
    !$acc parallel loop present(self, self%counts)
    do i = lbound(self%counts, 1), ubound(self%counts, 1)
      self%counts(i) = self%counts(i) + self%step * times * i
    end do
  end subroutine

  integer function total(self)
    class(counter), intent(in) :: self
    integer :: i, running
    running = 0
    !$acc parallel loop reduction(+:running) present(self%counts)
    do i = 0, size(self%counts) - 1
      running = running + self%counts(i)
    end do
    total = running
  end function
end module

program derived_types
  use checks
  use models
  implicit none
  integer, parameter :: n = 100
  type(ion) :: ions(n), one
  type(domain) :: world
  type(named_counter) :: tally
  class(counter), allocatable :: any_counter
  integer, target :: first(n), second(n)
  integer :: i, j, k

  !$acc parallel loop private(one) copyout(ions)
  do i = 1, n
    one = ion(tag=2_1, at=[1d0, 2d0, 3d0] * i, charge=-i)
    if (i > 90) one%particle = particle(alive=.false.)
    ions(i) = one
  end do
  call check('constructors', all(ions%charge == [(-i, i = 1, n)]) .and. same(ions(7)%at(3), 21d0))
  call check('defaults', count(ions%alive) == 90 .and. all(ions(91:)%tag == 1) .and. all(ions(:90)%tag == 2))

  !$acc kernels copy(ions)
  ions%at(2) = ions%charge
  !$acc end kernels
  call check('a component of each element', all(same(ions%at(2), [(-1d0 * i, i = 1, n)])) .and. same(ions(7)%at(1), 7d0))

  first = 1
  second = 2
  allocate (world%patches(3))
  !$acc enter data copyin(first, second)
  do k = 1, 3
    world%patches(k)%name = 'patch'
    world%patches(k)%level = k
    allocate (world%patches(k)%density(-k:k, 4), source=1d0)
  end do
  !$acc enter data copyin(world)
  !$acc enter data copyin(world%patches)
  do k = 1, 3
    !$acc enter data copyin(world%patches(k)%density)
  end do
  !$acc parallel loop gang present(world)
  do k = 1, 3
    !$acc loop vector collapse(2)
    do j = 1, 4
      do i = -k, k
        world%patches(k)%density(i, j) = world%patches(k)%density(i, j) + i * world%patches(k)%level + 100 * j
      end do
    end do
  end do
  if (separate()) call check('the host is untouched', all(same(world%patches(2)%density, 1d0)))
  !$acc update self(world%patches(2)%density)
  call check('update of a component', same(world%patches(2)%density(-2, 3), 297d0))

  world%patches(1)%ids => first
  call add_to_ids(world%patches(1), 10)
  world%patches(1)%ids(0:) => second(51:)
  call add_to_ids(world%patches(1), 20)
  do k = 1, 3
    !$acc exit data copyout(world%patches(k)%density)
  end do
  !$acc exit data delete(world%patches)
  !$acc exit data delete(world) copyout(first, second)
  call check('deep copy', same(world%patches(3)%density(3, 4), 410d0) .and. lbound(world%patches(3)%density, 1) == -3)
  call check('attach', all(first == 11) .and. all(second(:50) == 2) .and. all(second(51:) == 22))
  deallocate (world%patches)

  tally%step = 2
  allocate (tally%counts(0:n), source=1)
  !$acc data copy(tally) copy(tally%counts)
  call tally%advance(3)
  call check('a reduction in a bound procedure', tally%total() == n + 1 + 3 * n * (n + 1))
  !$acc end data
  call check('a class dummy', all(tally%counts == [(1 + 6 * i, i = 0, n)]))

  allocate (any_counter, source=tally)
  !$acc enter data copyin(any_counter)
  !$acc enter data copyin(any_counter%counts)
  call any_counter%advance(-3)
  !$acc exit data copyout(any_counter%counts)
  !$acc exit data delete(any_counter)
  call check('a class variable', all(any_counter%counts == 1))
  deallocate (any_counter, tally%counts)
  call finish()
contains
  subroutine add_to_ids(p, amount)
    type(patch), intent(inout) :: p
    integer, intent(in) :: amount
    integer :: i
    !$acc enter data attach(p%ids)
    !$acc parallel loop present(p) attach(p%ids)
    do i = lbound(p%ids, 1), ubound(p%ids, 1)
      p%ids(i) = p%ids(i) + amount
    end do
    !$acc exit data detach(p%ids)
  end subroutine
end program
