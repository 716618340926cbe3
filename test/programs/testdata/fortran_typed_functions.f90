! Functions that are declared by their type alone, in the constructs that Gangway puts in blocks.
include 'check.inc'

real function twice(x)
  twice = 2 * x
end function

integer function half(n)
  half = n / 2
end function

logical function is_small(x)
  is_small = x < 100
end function

character(len=3) function label(n)
  write (label, '(i3)') n
end function

real function first(a)
  real :: a(*)
  first = real(size(a(1:3)))
end function

subroutine under_declare(a, f, total)
  real a(8), f, twice, total
  !$acc declare copy(a)
  total = f(1.0) + twice(3.0)
end subroutine

subroutine in_clause(a)
  real a(8)
  integer half, i
  !$acc parallel loop copy(a(1:half(8)))
  do i = 1, 4
    a(i) = 7
  end do
end subroutine

program typed_functions
  use checks
  implicit none
  real a(8), twice, first, sqrt, total
  logical is_small, write
  integer half, branch
  character(len=3) label, text
  real, external :: scaled

  a = 1
  write = .true.
  branch = 0
  !$acc data copy(a)
  total = twice(sqrt(4.0))
  if (.not. write) then
    branch = 1
  else if (is_small(total)) then
    branch = 2
  end if
  if (write) write (text, '(a)') label(half(84))
  !$acc host_data use_device(a)
  total = total + first(a)
  !$acc end host_data
  !$acc end data
  call check('in a data construct', same(total, 7.0) .and. branch == 2 .and. text == ' 42')

  call under_declare(a, scaled, total)
  call check('under declare', same(total, 16.0))
  call in_clause(a)
  call check('in a clause', same(sum(a), 32.0))
  call finish()
end program

real function scaled(x)
  scaled = 10 * x
end function
