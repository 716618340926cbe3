! A host's associate name for a scalar is the same storage as its selector.
program p
  type model; real(8) :: dt; end type
  type(model) :: m
  real(8) :: u(100)
  m%dt = 0
  associate (dt => m%dt)
    !$acc kernels
    dt = 3
    do i = 1, 100
      u(i) = m%dt
    end do
    !$acc end kernels
  end associate
  print *, u(5)
  if (any(u /= 3)) stop 1
end
