! The rules for directives that are Fortran's own.
module declared
  real :: g(3)
  !$acc declare copy(g) ! // error: 'copy' is not allowed in a module's 'declare'
  !$acc routine seq ! // error: with no name must be in a subroutine or function
  type :: t
    !$acc wait ! // error: cannot stand here
    real :: x
  end type
end module

subroutine structure(a, n)
  real :: a(n)
  !$acc parallel loop ! // error: must be followed by a 'do' loop
  a = 0
  !$acc end kernels ! // error: this 'end kernels' has no directive to end
  !$acc parallel
  a(1) = 0
  !$acc end parallel loop ! // warning: should be closed by 'end parallel'
  if (n > 0) then
    !$acc data copy(a) ! // error: has no 'end data' in the same block
  end if
  !$acc declare create(a) ! // error: must be among the declarations
  outer: do j = 1, n
    !$acc parallel
    !$acc update self(a) ! // error: not allowed inside a compute construct
    if (n > 1) exit outer ! // error: may not branch out of a compute construct
    if (n > 2) go to 10 ! // error: may not branch out
    if (n > 3) return ! // error: may not return
    !$acc atomic ! // error: must be followed by an assignment
    call s()
    !$acc atomic update ! // error: must have the form 'x = x op expr', 'x = expr op x' or 'x = intrinsic\(x, expr\)'
    a(1) = n
    !$acc end parallel
  end do outer
  !$acc parallel loop collapse(2) ! // error: covers 2 loops, but the nest is only 1 deep
  do i = 1, n
  end do
  do concurrent (i = 1:n)
    !$acc wait ! // error: cannot be in a 'do concurrent'
  end do
10 end subroutine

pure subroutine unspoilt(a)
  real, intent(inout) :: a(3)
  !$acc host_data use_device(a) ! // error: cannot be in a pure procedure
  !$acc end host_data
end subroutine

subroutine arguments(a, b, n, x, any)
  implicit none
  integer :: n, i
  real :: a(n, n), b(*), x
  class(*) :: any
  !$acc enter data copyin(missing) ! // error@27: 'missing' is not declared
  !$acc enter data copyin(a(1:n)) ! // error: 'a' has 2 dimensions, not 1
  !$acc enter data copyin(a[0:n]) ! // error: not an expression
  !$acc enter data copyin(b) ! // error: write a section, such as b\(1:n\)
  !$acc enter data copyin(b(2:)) ! // error: needs an upper bound
  !$acc enter data copyin(x%y) ! // error: real\(4\) has no component 'y'
  !$acc enter data copyin(/nowhere/) ! // error: the common block 'nowhere' is not declared here
  !$acc enter data attach(a) ! // error: must be a pointer or allocatable
  !$acc update self(a) if(n) ! // warning: 'n' is an integer
  !$acc update self(a) if(x) ! // error: 'x' must be a logical
  !$acc data copy(always: b) ! // warning: must be present already // error: cannot always be copied
  !$acc end data
  !$acc wait(x) ! // error: 'x' must be an integer
  !$acc host_data use_device(any) ! // error: cannot be in 'use_device'
  !$acc end host_data
  !$acc parallel loop reduction(|:n) ! // error: the operators are \+ \* max min iand
  do i = 1, 2
  end do
  !$acc parallel loop reduction(iand:x) ! // error: the 'iand' reduction cannot apply to 'x'
  do i = 1, 2
  end do
  !$acc parallel loop reduction(.and.:x) ! // error: the '.and.' reduction cannot apply to 'x'
  do i = 1, 2
  end do
  !$acc serial
  x = .true. + 1 ! // error: '\+' cannot apply to logical\(4\) and integer\(4\)
  a = b(1:n) ! // error: different ranks
  if (n) x = 0 ! // error: 'n' must be a logical
  !$acc end serial
end subroutine
