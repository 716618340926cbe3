! A region uses the names that select type and associate give in host code, and an assumed-size array of objects.
module bound
  type counter
    integer :: n = 0
  contains
    procedure, nopass :: count_all
  end type
contains
  subroutine count_all(c)
    type(counter) :: c(2, 0:*)
    !$acc kernels copy(c(:, 0:1))
    c(:, 0:1)%n = 7
    !$acc end kernels
  end subroutine
end module

program p
  use bound
  implicit none
  type base
    real :: x = 1
  end type
  type, extends(base) :: wide
    character(3) :: word = 'xyz'
  end type
  integer :: numbers(5) = [1, 2, 3, 4, 5]
  type(wide) :: objects(4)
  type(counter) :: counters(5)
  call count_all(counters)
  if (any(counters%n /= [7, 7, 7, 7, 0])) stop 3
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
