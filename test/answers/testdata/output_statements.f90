! Device code writes to any unit with any format, just what the host writes, and threads do not mix their lines.
module reports
  implicit none
  type :: cell
    integer :: id
    real :: at(2)
    character(3) :: tag
  end type
contains
  subroutine report(unit, n, x, z, a, c, word)
    !$acc routine seq
    integer, intent(in) :: unit, n
    real(8), intent(in) :: x
    complex, intent(in) :: z
    real, intent(in) :: a(:, :)
    type(cell), intent(in) :: c
    character(5), intent(in) :: word
    character(12) :: chosen
    integer :: i, j
    write (unit, *) 'list', n, x, real(x), z, cmplx(z, kind=8), n > 0, int(n, 1), int(n, 2), huge(1_8), word
    write (unit, '(e12.4, g14.5, d16.7, en14.3, es11.2e3, 1p, e12.3, 0p, f0.3)') x, x, x, x, x, x, x
    write (unit, '(2(i3, ":", 2(1x, f5.1)), t40, a, tl9, z4.4, b12, o6, sp, i4, l3)') &
      1, a(1:2, 1), 2, a(1:2, 2), word, n, n, n, n, .true.
    write (unit, '(4f7.2)') a
    write (unit, '(*(g0, :, ", "))') ((i, a(i, j), i = 1, size(a, 1), 2), 'row', j = 1, n - 40)
    write (unit, *) i, j, c, word // '!' // c%tag, a(:, 2) * 2
    write (unit, 10) n, x
10  format ('it''s n = ', i0, / 5x, "and  x = ", 1pg12.4)
    chosen = '(i8.6)'
    if (n > 0) chosen = '(i8.5, a)'
    write (unit, chosen, advance='no') n, achar(0) // '%s'
    write (fmt='(a)', unit=unit) ' and on'
    write (unit, *)
    flush (unit)
  end subroutine
end module

program output_statements
  use reports
  use iso_fortran_env, only: error_unit
  implicit none
  integer, parameter :: rows = 300
  real :: a(5, 3), b(rows), got(20)
  type(cell) :: c
  character(400) :: wanted, line
  integer :: i, k, host, device, status, lines, times(rows)
  a = reshape([(i * 1.25, i = 1, 15)], [5, 3])
  c = cell(7, [0.5, -1e20], 'abc')
  open (newunit=host, status='scratch')
  open (newunit=device, status='scratch')
  call report(host, 42, 12345.678d0, (1.5, -2), a, c, 'hello')
  !$acc serial
  call report(device, 42, 12345.678d0, (1.5, -2), a, c, 'hello')
  !$acc end serial
  rewind (host)
  rewind (device)
  do lines = 0, 100
    read (host, '(a)', iostat=status) wanted
    if (status /= 0) exit
    read (device, '(a)') line
    if (line /= wanted) error stop trim(line) // ' is not ' // trim(wanted)
  end do
  if (lines /= 13) error stop 1

  rewind (device)
  !$acc parallel loop copyout(b)
  do i = 1, rows
    b(i) = i
    write (device, '(i4, 20f6.0)') i, (real(i + k), k = 1, 1 + mod(i, 20))
    if (b(i) < 0) write (error_unit, *) 'negative at', i
  end do
  rewind (device)
  times = 0
  do lines = 1, rows
    read (device, '(i4, 20f6.0)') i, got
    times(i) = times(i) + 1
    if (any(got /= [(merge(i + k, 0, k <= 1 + mod(i, 20)), k = 1, 20)])) error stop 2
  end do
  if (any(times /= 1)) error stop 3

  open (20, status='scratch', form='unformatted')
  !$acc kernels
  write (20) sum(b), b(1:19)
  !$acc end kernels
  rewind (20)
  read (20) got
  if (got(1) /= sum(b) .or. any(got(2:) /= b(1:19))) error stop 4
end program
