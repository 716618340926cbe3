! Error paths in another file, for error_paths.f90.
module complaints
  implicit none
contains
  subroutine give_up(message)
    !$acc routine seq
    character(*), intent(in) :: message
    open (9, file='/dev/null')
    write (9, *) message
    error stop 'gave up: ' // trim(message)
  end subroutine

  real function noisy(x, wanted)
    !$acc routine seq
    real, intent(in) :: x
    logical, intent(in) :: wanted
    integer :: unit
    noisy = x
    if (.not. wanted) return
    open (newunit=unit, status='scratch')
    close (unit)
    noisy = -x
  end function
end module
