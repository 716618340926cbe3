! flags: -DFROM_COMMAND_LINE=3 -Wno-tabs
! Free form as people write it, the preprocessor, and host statements that must pass through untouched.
#include "check.inc"
#define TWICE(x) (2 * (x))
#define LENGTH 64

PROGRAM Free_Form
  USE Checks
  implicit none
  integer, parameter :: n = 1009
  integer :: a(n), b(n), grid(7, 9), i, j, total, end, do, if
  character(60) :: text
  namelist /settings/ total
  data b /n*5/

#if !defined(_OPENACC) && !defined(SERIAL)
#error _OPENACC is not defined
#endif

  !$ACC PARALLEL LOOP &  ! a comment after the ampersand
  ! and one between the lines

  !$Acc& COPYOUT(A) &
      !$acc   copyin(b) vector_length(LENGTH)
  DO I = 1, N
    A(i) = TWICE(I) + &
      ! a comment inside a statement
      & FROM_COMMAND_LINE * B(&
      i)
  ENDDO
  call check('continuation lines', all(a == [(2 * i + 15, i = 1, n)]))

  total = 0
	!$acc	parallel loop	reduction(+:total)
	do i = 1, n; j = a(i); tot&
	&al = total + j; end do
	!$acc end parallel loop
  call check('tabs, semicolons and a split name', total == n * (n + 1) + 15 * n)

  end = 2; do = 3; if = 4
  !$acc kernels loop collapse(2)
  columns: do j = 1, 9
    do 10, i = 1, 7
      if (if > do) grid(i, j) = end * i + do * j + if
10  end do
  end do columns
  !$acc end kernels loop
  call check('keywords as names', all(grid == reshape([((2 * i + 3 * j + 4, i = 1, 7), j = 1, 9)], [7, 9])))

  !$acc data copy(a)
#ifdef NOT_DEFINED
  !$acc parallel loop this is no directive
#else
  !$acc parallel loop present(a)
#endif
  do i = 1, n
    include 'support/statements.inc'
  end do
  !$acc end data
  call check('an include line in a region', all(a == [(-i, i = 1, n)]))

  text = '!$acc parallel & ; "it''s" &
         &!$acc end'
  call check('a sentinel in a string', text == '!$acc parallel & ; "it''s" !$acc end')
  ! Neither $acc parallel here, nor the next line, is a directive
  !!$acc kernels
  text = '&settings total=12 /'
  read (text, nml=settings)
  write (text, 20) total, (i, i = 1, 2)
20 format ('do i=', i3, 2(';', i1))
  call check('input and output', text == 'do i= 12;1;2')

  !$acc serial copy(total)
  if (total > 0) goto 30
  total = 0
30 total = total + 1
  !$acc end serial
  call check('a label in a region', total == 13)
  call finish()
END
