module discs
  use shapes
  implicit none
  type, extends(shape) :: disc
    real :: radius
  contains
    procedure :: area => disc_area
  end type
contains
  pure real function disc_area(self)
    !$acc routine seq
    class(disc), intent(in) :: self
    disc_area = 3 * self%radius**2
  end function
end module

program main
  use shapes
  use squares
  use discs
  use hidden
  implicit none
  type particle
    integer :: tag
    type(vec) :: place, path(2)
  end type
  type(holder) :: all(4)
  type(square) :: plain
  type(vec) :: u, v(3)
  type(particle) :: p, q
  type(grid) :: g
  real :: areas(4), scaled(2, 4), corners(3, 4), rows(40, 4), x, y
  integer :: sides(4), labels(2, 4), kinds(4), i, j

  plain = square(id=1, side=2)
  allocate(all(1)%item, source=plain)
  allocate(all(2)%item, source=disc(id=2, radius=2))
  call make_cube(all(3)%item)
  call make_tile(all(4)%item)

  ! The base type's own kernel, on each type.
  if (any([(sum_areas(all(i)%item, 10), i = 1, 4)] /= [80, 120, 100, 130])) stop 1

  ! Objects that the device finds, with a variable that only one of their procedures uses.
  offset = 1
  !$acc enter data copyin(all)
  do i = 1, 4
    !$acc enter data copyin(all(i)%item)
  end do
  !$acc parallel loop
  do i = 1, 4
    areas(i) = all(i)%item%area()
    sides(i) = all(i)%item%sides()
    scaled(:, i) = [all(i)%item%scaled(0.5), all(i)%item%scaled(factor=2)]
    associate (s => all(i)%item)
      corners(:, i) = s%corner(3)
      labels(:, i) = s%label([10, 20])
    end associate
    select type (s => all(i)%item)
    type is (square)
      kinds(i) = nint(s%side)
    type is (disc)
      kinds(i) = 10 * nint(s%radius)
    class default
      kinds(i) = -s%id
    end select
  end do
  if (any(areas /= [5, 12, 12, 10]) .or. any(sides /= [4, 0, 4, 4])) stop 2
  if (any(scaled(1, :) /= areas / 2) .or. any(scaled(2, :) /= -2 * areas)) stop 3
  if (any(corners(3, :) /= [6, -2, 3, 9]) .or. any(labels(2, :) /= [21, 22, 23, 24])) stop 4
  if (any(kinds /= [2, 20, -3, -4])) stop 5

  do i = 1, 4
    !$acc exit data copyout(all(i)%item)
  end do
  !$acc exit data copyout(all)
  if (all(3)%item%area() /= 12) stop 7

  ! Objects that are not polymorphic, operators and assignment.
  u = 2.
  p%tag = 5
  p%place = 3.
  !$acc serial copy(x, y)
  x = plain%area() + doubled_area(plain) + doubled_area()
  v = 1.
  v(2) = 2. * u
  v = v + u
  y = v(2) .dot. u
  q = p
  !$acc end serial
  if (x /= 14 .or. y /= 24 .or. any(v%x /= [3, 6, 3]) .or. any(v%assigned /= [1, 2, 1])) stop 8
  if (q%tag /= 5 .or. q%place%y /= 3 .or. q%place%assigned /= 1 .or. any(q%path%assigned /= 1)) stop 9

  ! Bounds that only the host can evaluate.
  allocate(g%cells(5, 3))
  call number(g)
  if (g%cells(5, 3) /= 35 .or. sum(g%cells) /= 345) stop 10
  x = 0
  !$acc parallel loop reduction(+:x)
  do j = 1, 2
    x = x + 100
    do i = 1, g%get_ncol()
      x = x + i
    end do
  end do
  if (x /= 230) stop 11
contains
  subroutine number(this)
    class(grid), intent(inout) :: this
    !$acc parallel loop collapse(2) copyout(this%cells)
    do j = 1, this%get_nlay()
      do i = 1, this%get_ncol()
        this%cells(i, j) = i + 10 * j
      end do
    end do
  end subroutine
end program
