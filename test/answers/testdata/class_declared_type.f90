! What depends on the dynamic type of a class object follows that type, and not the declared one.
module shapes
  type base
    real(8) :: x = 1
  end type
  type, extends(base) :: wide
    real(8) :: y(3) = 2
  end type
  type holder
    class(base), allocatable :: item
  end type
contains
  subroutine measure(b, h, sizes)
    class(base) :: b
    type(holder) :: h
    integer :: sizes(3)
    !$acc serial copyout(sizes)
    sizes = [storage_size(b), int(sizeof(b)), storage_size(h%item)]
    !$acc end serial
  end subroutine

  subroutine clear(b)
    class(base), intent(out) :: b
  end subroutine
end module

program p
  use shapes
  type(wide) :: w
  type(holder) :: h
  integer :: sizes(3)
  allocate (wide :: h%item)
  call measure(w, h, sizes)
  if (any(sizes /= [256, 32, 256])) stop 1
  w = wide(5, 5)
  !$acc serial
  call clear(w)
  !$acc end serial
  if (w%x /= 1 .or. any(w%y /= 2)) stop 2
end
