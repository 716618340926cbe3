! The main program of every Fortran kernel. It does what the one in bench.h does.
program main
  use bench
  use kernel, only: setup, run, answer
  implicit none
  character(4) :: argument
  integer(i8) :: start, finish, rate
  integer :: attempt
  real(dp) :: best, total

  call get_command_argument(1, argument)
  call setup(argument == 'tiny')
  call run()
  best = huge(best)
  do attempt = 1, 3
    call system_clock(start, rate)
    call run()
    call system_clock(finish)
    best = min(best, real(finish - start, dp) / rate)
  end do
  total = answer()
  print '(6es26.17e3)', best, total, facts
end program
