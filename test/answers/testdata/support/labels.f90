! String arguments and results, for strings_of_any_length.f90 to call between files.
module labels
  implicit none
  character(:), allocatable :: title
contains
  function framed(s, n) result(r)
    !$acc routine seq
    character(*), intent(in) :: s
    integer, intent(in) :: n
    character(len(s) + 2 * n) :: r
    r = repeat('<', n) // s // repeat('>', n)
  end function
  function initials(words)
    !$acc routine seq
    character(*), intent(in) :: words(:)
    character(2) :: initials(size(words))
    initials = words(:)(1:1) // '.'
  end function
  subroutine upper(first, n, s)
    !$acc routine seq
    integer, intent(in) :: n
    character(n), intent(in) :: first
    character(*), intent(inout) :: s
    integer :: i
    do i = 1, len_trim(s)
      if (lge(s(i:i), 'a') .and. index(first, s(i:i)) > 0) s(i:i) = achar(iachar(s(i:i)) - 32)
    end do
  end subroutine
end module
