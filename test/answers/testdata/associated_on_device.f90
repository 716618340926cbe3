! A region can ask whether a pointer has a target, even if it uses the data of neither.
program p
  implicit none
  type pair
    integer :: first, second
  end type
  integer, target :: grid(5, 5), single
  type(pair), target :: pairs(3)
  integer, pointer :: window(:, :), aim, part
  logical :: got(6)
  window => grid(2:4, 3:4)
  aim => single
  part => pairs(2)%second
  !$acc serial copyout(got)
  got = [associated(window, grid(2:4, 3:4)), associated(aim, single), associated(part, pairs(2)%second), &
         associated(window, grid(1:3, 3:4)), associated(aim, part), associated(part, pairs(2)%first)]
  !$acc end serial
  if (.not. all(got(:3)) .or. any(got(4:))) stop 1
end
