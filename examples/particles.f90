! A derived type with allocatable components reaches the device in steps: first the object, and then each
! array, which is attached to the device's copy of the object.
!
!     gangway run examples/particles.f90
module swarms
  implicit none
  type swarm
    real(8) :: stiffness
    real(8), allocatable :: position(:), velocity(:)
  end type
contains
  ! A routine can be called from a region, in this file or in any that uses the module.
  pure real(8) function force(stiffness, x)
    !$acc routine seq
    real(8), intent(in) :: stiffness, x
    force = -stiffness * x
  end function

  ! One leapfrog step. The present clause turns a forgotten copy into an error.
  subroutine advance(s, dt)
    type(swarm), intent(inout) :: s
    real(8), intent(in) :: dt
    integer :: i
    !$acc parallel loop present(s)
    do i = 1, size(s%position)
      s%position(i) = s%position(i) + dt / 2 * s%velocity(i)
      s%velocity(i) = s%velocity(i) + dt * force(s%stiffness, s%position(i))
      s%position(i) = s%position(i) + dt / 2 * s%velocity(i)
    end do
  end subroutine
end module

program particles
  use swarms
  implicit none
  integer, parameter :: n = 2000, steps = 50
  real(8), parameter :: pi = acos(-1d0)
  type(swarm) :: s
  integer :: i

  s%stiffness = 1
  allocate (s%position(n), s%velocity(n))
  s%position = [(real(i, 8) / n, i = 1, n)]
  s%velocity = 0

  !$acc enter data copyin(s)
  !$acc enter data copyin(s%position, s%velocity)
  do i = 1, steps
    call advance(s, pi / steps)
  end do
  ! Leave in the opposite order.
  !$acc exit data copyout(s%position) delete(s%velocity)
  !$acc exit data delete(s)

  print '(a, f6.3)', 'after half a period, the particle from 1 is at ', s%position(n)
end program
