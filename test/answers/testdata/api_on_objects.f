! The routines of the API take data whose type has bindings.
      module counters
        type :: counter
          integer :: n = 1
        contains
          procedure :: get
        end type
        type :: holder
          type(counter), allocatable :: many(:,:)
        end type
      contains
        integer function get(c)
          class(counter) :: c
          get = c%n
        end function
        logical function is_there(c)
          use openacc
          class(counter) :: c
          is_there = acc_is_present(c)
        end function
      end module

      use counters
      use openacc
      type(counter) :: a(4), one
      type(holder) :: h
      logical :: apart
      apart = acc_get_device_type() /= acc_device_host
!$acc exit data delete(h%many) if(acc_is_present(h%many))
      allocate(h%many(2,3))
      call acc_copyin(a); call acc_copyin(one, sizeof(one))             past 72
      call acc_copyin_async(
     &h%many, 1)
      call acc_wait(1)
      if (.not. acc_is_present(a(2:4))) then
        error stop 1
      else if (.not. (is_there(one) .and. acc_is_present(h%many))) then
        error stop 2
      end if
!$acc parallel loop present(a)
      do i = 1, 4
        a(i)%n = 10 * i
      end do
      if (apart .and. a(4)%get() /= 1) error stop 3
      if (apart) call acc_copyout(data_arg=a)
      if (a(4)%get() /= 40) error stop 4
!$acc exit data delete(h%many) if(acc_is_present(h%many))
      if (apart .and. acc_is_present(h%many)) error stop 5
      end
