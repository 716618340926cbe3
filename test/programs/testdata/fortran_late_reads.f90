! Input and output that read a region's scalar without naming it.
include 'check.inc'

program late_reads
  use checks
  implicit none
  call through_a_namelist()
  call after_a_jump()
  call finish()
contains
  subroutine through_a_namelist()
    integer :: a(100), i, last
    character(len=80) :: text(3)
    namelist /group/ last
    a = [(i, i = 1, 100)]
    !$acc kernels
    do i = 1, 100
      if (a(i) < 78) last = a(i)
    end do
    !$acc end kernels
    write (text, nml=group)
    call check('a namelist', index(text(2), '77') > 0)
  end subroutine

  subroutine after_a_jump()
    integer :: a(100), i, last
    character(len=4) :: text
    a = [(i, i = 1, 100)]
    text = 'none'
    !$acc kernels
    do i = 1, 100
      if (a(i) < 78) last = a(i)
    end do
    !$acc end kernels
    read (text, *, err=10) i
    last = 0
10  call check('err=', last == 77)
  end subroutine
end program
