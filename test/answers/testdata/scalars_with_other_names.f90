! A scalar that has another name keeps the value of a loop's last iteration, though the region sets it again later.
! And in serial it is still firstprivate where its device copy is stale.
module state
  integer :: level
contains
  integer function current()
    current = level
  end function
end module

program scalars_with_other_names
  use state
  implicit none
  integer, target :: chosen, other
  integer, pointer :: aimed
  integer :: a(8), seen(1), i

  level = -1
  associate (same => level)
    !$acc kernels copyout(seen)
    do i = 1, 8
      same = 3 * i
      a(i) = same
    end do
    seen(1) = current()
    same = 0
    !$acc end kernels
  end associate
  if (seen(1) /= 24) error stop 1

  chosen = 2
  other = 0
  aimed => other
  !$acc enter data copyin(chosen)
  chosen = 5
  !$acc serial copy(other)
  aimed = chosen
  !$acc end serial
  !$acc exit data delete(chosen)
  if (other /= 5) error stop 2
end program
