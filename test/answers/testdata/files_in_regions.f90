! warnings: 10; stops on opencl nvidia: a GPU cannot carry out the 'open' statement
! The CPU devices can do any input and output, with the device's data.
program files
  implicit none
  type logbook
    integer :: unit, status
  end type
  type(logbook) :: book
  integer :: a(6), b(0:9), n, i, lines, rate
  real :: noise(50)
  character(8) :: texts(2)
  logical :: isOpen
  namelist /settings/ n, b
  a = 0
  b = -1
  !$acc data copyin(a) copy(b, book, lines, n, texts, isOpen, noise, rate)
  !$acc kernels
  a = [(i * i, i = 1, 6)]
  !$acc end kernels
  !$acc serial
  open (newunit=book%unit, status='scratch')
  write (book%unit, 10, iostat=book%status) 3, a(2::2)
  write (book%unit, '(a)') '&settings b(9)=5 /'
10 format (4i4)
  rewind book%unit
  read (book%unit, *) n, (b(2 * i), i = 0, n - 1)
  read (book%unit, nml=settings)
  rewind (book%unit)
  lines = 0
  do
    read (book%unit, *, end=20)
    lines = lines + 1
  end do
20 inquire (book%unit, opened=isOpen)
  close (book%unit)
  write (texts, '(i0)') a(5), a(6)
  call random_number(noise)
  call system_clock(count_rate=rate)
  !$acc end serial
  !$acc end data
  if (any(b /= [4, -1, 16, -1, 36, -1, -1, -1, -1, 5]) .or. n /= 3) error stop 1
  if (lines /= 2 .or. book%status /= 0 .or. .not. isOpen .or. any(texts /= ['25', '36'])) error stop 2
  if (any(noise < 0 .or. noise >= 1) .or. all(noise == noise(1)) .or. rate /= 1000) error stop 3
end program
