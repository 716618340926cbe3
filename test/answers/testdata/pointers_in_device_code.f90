! Device code points components, arguments and results, and converts between pointers and addresses.
module lists
  implicit none
  type node
    integer :: value
    type(node), pointer :: next => null()
  end type
  type window
    real, pointer :: cells(:, :)
  end type
  integer, target :: calls = 0
contains
  function counter()
    integer, pointer :: counter
    counter => calls
  end function

  subroutine push(head, value)
    type(node), pointer :: head, fresh
    integer, intent(in) :: value
    allocate (fresh)
    fresh = node(value, head)
    head => fresh
  end subroutine

  ! It only hands its argument on.
  subroutine push_twice(head, value)
    type(node), pointer :: head
    integer, intent(in) :: value
    call push(head, value)
    call push(head, value)
  end subroutine

  integer function drain(head) result(total)
    type(node), pointer :: head, old
    total = 0
    do while (associated(head))
      total = total + head%value
      old => head
      head => head%next
      deallocate (old)
    end do
  end function

  integer function sum_by_list(n)
    integer, intent(in) :: n
    type(node), pointer :: head
    integer :: k
    nullify (head)
    do k = 1, n
      call push_twice(head, k)
    end do
    allocate (head%next%next%next, source=node(1000, head%next%next%next))
    sum_by_list = drain(head)
    if (associated(head)) sum_by_list = -1
  end function

  function row(a, i)
    real, target :: a(:, :)
    integer, intent(in) :: i
    real, pointer :: row(:)
    row => a(i, :)
  end function

  real function corners(a)
    real, target :: a(:, :)
    type(window) :: w
    w%cells(0:, 5:) => a(::2, :)
    associate (before => w%cells)
      w%cells => w%cells(1:, 6:)
      corners = before(0, 5) + 100 * w%cells(1, 1) + 10000 * size(w%cells)
    end associate
  end function
end module

program pointers
  use lists
  use iso_c_binding
  implicit none
  type grid
    real, allocatable :: u(:)
  end type
  real, target :: a(4, 3)
  real, pointer :: p(:), flat(:)
  real :: found(3)
  integer :: sums(2:20), i
  type(c_ptr) :: address
  type(grid), target :: grids(2)
  type(grid), pointer :: current
  a = reshape([(real(i), i = 1, 12)], shape(a))

  !$acc parallel loop copyout(sums)
  do i = 2, 20
    sums(i) = sum_by_list(i)
  end do
  if (any(sums /= [(i * (i + 1) + 1000, i = 2, 20)])) error stop 1

  !$acc serial copy(a) copyout(found)
  found(1) = corners(a)
  p => row(a, 2)
  p(3) = -p(3)
  found(2) = sum(row(a, 2))
  counter() = calls + 5
  found(2) = found(2) + calls
  address = c_loc(a(1, 2))
  call c_f_pointer(address, flat, [8])
  found(3) = flat(8) + merge(100, 0, c_associated(address, c_loc(flat(1))))
  !$acc end serial
  if (any(found /= [20701, 3, 112]) .or. a(2, 3) /= -10) error stop 2

  ! The host cannot look up a component through a pointer that the region points.
  grids(1)%u = [1.0]
  grids(2)%u = [2.0]
  current => grids(1)
  !$acc enter data copyin(grids, grids(1)%u, grids(2)%u)
  !$acc serial copyout(found)
  current => grids(2)
  found = current%u(1)
  !$acc end serial
  !$acc exit data delete(grids(1)%u, grids(2)%u, grids)
  if (found(1) /= 2) error stop 3
end program
