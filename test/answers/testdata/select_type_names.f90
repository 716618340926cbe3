! A region uses the names that select type and associate give in host code.
program p
  implicit none
  type base
    real :: x = 1
  end type
  type, extends(base) :: wide
    character(3) :: word = 'xyz'
  end type
  integer :: numbers(5) = [1, 2, 3, 4, 5]
  type(wide) :: objects(4)
  call scalar(numbers(2))
  call array(numbers(::2))
  call extended(objects(::2))
  if (any(numbers /= [2, 20, 4, 4, 6])) stop 1
  if (any(objects%x /= [3, 1, 3, 1]) .or. any(objects%word /= ['xaz', 'xyz', 'xaz', 'xyz'])) stop 2
contains
  subroutine scalar(a)
    class(*) :: a
    select type (a)
    type is (integer)
      !$acc kernels
      a = a * 10
      !$acc end kernels
    end select
  end subroutine

  subroutine array(a)
    class(*) :: a(:)
    select type (same => a)
    type is (integer)
      !$acc data copy(same)
      !$acc kernels
      same = same + 1
      !$acc end kernels
      !$acc end data
    end select
  end subroutine

  subroutine extended(a)
    class(base) :: a(:)
    select type (a)
    type is (wide)
      !$acc kernels
      a%x = 3
      a(:)%word(2:2) = 'a'
      !$acc end kernels
    end select
  end subroutine
end
