module sweeps
contains
  subroutine fill(a)
    !$acc routine gang
    real, intent(out) :: a(:)
    integer :: i
    !$acc loop gang vector
    do i = 1, size(a)
      a(i) = i
    end do
  end subroutine
end module
