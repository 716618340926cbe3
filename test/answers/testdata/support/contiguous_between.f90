! It has no directive.
module between
  use kernels
  implicit none
contains
  subroutine outer(a, also)
    real :: a(0:,0:)
    real, optional :: also(:,:)
    call inner(also=also, a=a)
  end subroutine
end module
