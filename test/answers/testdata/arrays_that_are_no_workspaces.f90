! devices: host
! An array that holds values from outside the regions keeps them, although each iteration has an element to itself.
module cases
  implicit none
  integer, parameter :: n = 100
contains
  subroutine expect(number, got, want)
    integer, intent(in) :: number
    real, intent(in) :: got, want
    if (got /= want) print *, number, got, want
    if (got /= want) error stop
  end subroutine

  subroutine fill(values)
    real, intent(out) :: values(n)
    values = 4
  end subroutine

  subroutine read_only(dummy)
    real :: dummy(n), whole(n), element(n), called(n), inner(n), associated(n), text(n), initial(n) = 7, total
    real, allocatable :: sourced(:), assigned(:)
    real, target :: pointed(n)
    real, pointer :: p(:)
    character(8) :: line = '100*2'
    integer :: i
    whole = 1
    do i = 1, n
      element(i) = 2
    end do
    call fill(called)
    call fill_inner()
    associate (other => associated)
      other = 5
    end associate
    read (line, *) text
    allocate (sourced(n), source=3.0)
    assigned = [(6.0, i = 1, n)]
    p => pointed
    p = 9
    total = 0
    !$acc parallel loop reduction(+:total)
    do i = 1, n
      total = total + dummy(i) + whole(i) + element(i) + called(i) + inner(i) + associated(i) + text(i) + initial(i) &
              + sourced(i) + assigned(i) + pointed(i)
    end do
    call expect(1, total, n * 57.0)
  contains
    subroutine fill_inner()
      inner = 8
    end subroutine
  end subroutine

  function result_of_regions() result(r)
    real :: r(n)
    integer :: i
    !$acc parallel loop
    do i = 1, n
      r(i) = 1
    end do
    !$acc parallel loop
    do i = 1, n
      r(i) = r(i) + 2
    end do
  end function

  subroutine through_pointer(storage)
    real, target :: storage(n)
    real, pointer, contiguous :: p(:)
    integer :: i
    p => storage
    !$acc parallel loop
    do i = 1, n
      p(i) = p(i) + 1
    end do
    !$acc parallel loop
    do i = 1, n
      p(i) = 2 * p(i)
    end do
  end subroutine
end module

program p
  use cases
  implicit none
  type :: cell
    real :: value = 4
  end type
  type(cell) :: cells(n)
  real :: given(n), listed(n), declared(n) = 3, total
  integer :: i
  data listed /n * 2.0/
  given = 10
  call read_only(given)
  call expect(2, sum(result_of_regions()), n * 3.0)
  call through_pointer(given)
  call expect(3, sum(given), n * 22.0)
  total = 0
  !$acc parallel loop reduction(+:total)
  do i = 1, n
    if (i == 1) then ! so that no array is only read
      listed(i) = 2
      declared(i) = 3
      cells(i)%value = 4
    end if
    total = total + listed(i) + declared(i) + cells(i)%value
  end do
  call expect(4, total, n * 9.0)
end program
