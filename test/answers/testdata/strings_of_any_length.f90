! module: support/labels.f90
! Strings whose length only the run knows, and the intrinsics on strings, give in device code what they give on the host.
module words
  use labels
  implicit none
  character(32) :: scheme = ' upwind'
  character(*), parameter :: joined = trim('ab  ') // repeat('c', 2)
  character(5), parameter :: kinds(3) = ['ice  ', 'rain ', 'cloud']
contains
  subroutine mangle(s, k, out, numbers)
    !$acc routine seq
    character(*), intent(in) :: s
    integer, intent(in) :: k
    character(*), intent(out) :: out(:)
    integer, intent(out) :: numbers(12)
    character(len(s) + 1) :: copy
    character(:), allocatable :: grown
    character(2) :: short(3)
    integer :: i
    copy = s
    copy(2:) = copy(:len(s))
    out(1) = trim(adjustl(s)) // '|' // adjustr(s) // '|' // s(k:) // s(:k - 9)
    out(2) = copy // framed(trim(s), k) // joined
    out(3) = merge(s(1:k), s(2:k + 1), k > 2) // kinds(1 + mod(k, 3))
    grown = ''
    do i = 1, k
      grown = grown // s(i:i + 1) // ','
    end do
    short = initials(kinds)
    out(4) = grown // short(1 + mod(k, 3)) // twice(s(2:k))
    call upper('aeiou', k, out(4)(2:))
    numbers = [len(s), len_trim(s), len(trim(s) // 'x'), index(s, 'a'), index(s, 'a', back=.true.), index(s, s(k:k + 1)), &
               scan(s, 'nb'), scan(s, 'nb', .true.), verify(s, ' b'), len(grown), merge(1, 0, s < trim(copy)), 0]
    select case (trim(adjustl(s)))
    case ('banana')
      numbers(12) = 1
    case ('c':'d')
      numbers(12) = 2
    end select
  end subroutine

  function twice(s)
    !$acc routine seq
    character(*), intent(in) :: s
    character(2 * len(s)) :: twice
    twice = s // s
  end function

  subroutine scale(a, grid, names, absent)
    real :: a(:)
    character(*), intent(in) :: grid
    character(*) :: names(:)
    character(*), optional :: absent
    character(len(grid) + 2) :: own
    integer :: i
    !$acc kernels
    if (grid == 'U') then
      a(:) = 2 * a(:)
    else
      a(:) = len(grid) * a(:)
    end if
    !$acc end kernels
    !$acc parallel loop private(own)
    do i = 1, size(names)
      own = grid // achar(48 + i)
      if (present(absent)) own = absent
      if (trim(adjustl(scheme)) == 'upwind') names(i) = trim(own) // title(i:)
    end do
  end subroutine
end module

program strings_of_any_length
  use words
  implicit none
  character(9) :: given(4) = ['  banana ', 'cab      ', '         ', 'abcdefghi'], names(3)
  character(60) :: got(4, 4), wanted(4)
  integer :: numbers(12, 4), expected(12), i
  real :: a(8) = 1
  !$acc parallel loop copyout(got, numbers)
  do i = 1, 4
    call mangle(given(i)(:5 + i), i + 1, got(i, :), numbers(:, i))
  end do
  do i = 1, 4
    call mangle(given(i)(:5 + i), i + 1, wanted, expected)
    if (any(got(i, :) /= wanted)) print '(a)', got(i, :), wanted
    if (any(got(i, :) /= wanted)) error stop 1
    if (any(numbers(:, i) /= expected)) error stop 2
  end do
  title = 'wxyz'
  call scale(a, 'U', names)
  call scale(a, 'VVV', names)
  if (any(a /= 6) .or. any(names /= ['VVV1wxyz', 'VVV2xyz ', 'VVV3yz  '])) error stop 3
end program
