module sweeps
contains
  subroutine fill(a, n)
    !$acc routine gang
    integer, intent(in) :: n
    real, intent(out) :: a(n)
    integer :: i
    !$acc loop gang vector
    do i = 1, n
      a(i) = i
    end do
  end subroutine
end module
