! flags: -fopenmp
! A scalar that kernels assigns is stored back, in each way that host code can read it without naming it next.
program unseen
  implicit none
  integer, external :: second
  call by_clause
  call by_namelist
  call by_alternate_return
  call in_data(1)
  call in_data(2)
  if (second() /= 7) stop 5
contains
  subroutine by_clause
    integer :: teams, ran, kept
    teams = 1; ran = 0; kept = 0
    !$acc kernels
    teams = 3
    kept = 4
    !$acc end kernels
    !$omp parallel num_threads(teams) reduction(+:ran) private(kept)
    kept = 1
    ran = ran + kept
    !$omp end parallel
    if (ran /= 3 .or. kept /= 4) stop 1
  end subroutine
end

subroutine by_namelist
  integer :: x
  namelist /group/ x
  x = 1
  !$acc kernels
  x = 42
  !$acc end kernels
  call show
contains
  subroutine show
    character(40) :: lines(4)
    write (lines, nml=group)
    if (all(index(lines, '42') == 0)) stop 2
  end subroutine
end

subroutine by_alternate_return
  integer :: x
  x = 1
  !$acc kernels
  x = 2
  !$acc end kernels
  call leave(*10)
  x = 3
10 if (x /= 2) stop 3
end

subroutine leave(*)
  return 1
end

subroutine in_data(call_number)
  integer :: call_number, x
  data x /1/
  if (x /= call_number) stop 4
  !$acc kernels
  x = 2
  !$acc end kernels
end

integer function first()
  integer :: second
entry second()
  second = 0
  !$acc kernels
  second = 7
  !$acc end kernels
end
