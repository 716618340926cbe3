! flags: -fdefault-real-8 -fdefault-double-8 -ffixed-line-length-132 -cpp -DSTEP=4 -std=f2008
! Flags that change what a source means.
      include 'check.inc'

      program flags
      use checks
      implicit none
      real :: x(100), third
      double precision :: y(100)
      complex :: z(100)
      integer :: kinds(4), i
      x = 0
      third = 1.0 / 3.0
!$acc parallel loop copy(x)                                                    copyout(y, z)
      do i = 1, 100
        x(i) = 0.1                                                             * STEP
        y(i) = real(16777216 + i)
        z(i) = cmplx(third, -third)
      end do
      call check('a literal, and text past column 72', all(same(x, 0.4_8)))
      call check('real', all(nint(y) == [(16777216 + i, i = 1, 100)]))
      call check('cmplx', all(same(aimag(z), -1 / 3.0_8)))
!$acc serial copyout(kinds)
      kinds = [kind(1.0), kind(1d0), kind(z), kind(1)]
!$acc end serial
      call check('kinds', all(kinds == [8, 8, 8, 4]))
      call finish()
      end program
