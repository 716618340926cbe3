! A pointer to complex components reaches only those, though their distance is no multiple of their size.
program p
  type mode; complex(8) :: amplitude; real(8) :: weight; end type
  type(mode), target :: modes(50)
  complex(8), pointer :: z(:)
  modes = mode((0, 0), 3)
  z => modes%amplitude
  !$acc parallel loop
  do i = 1, 50
    z(i) = cmplx(i, -i, 8)
  end do
  print *, modes(2)
  if (any(modes%weight /= 3) .or. modes(50)%amplitude /= (50, -50)) stop 1
end
