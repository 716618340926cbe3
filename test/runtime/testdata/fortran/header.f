c     The header serves fixed form, and has our values.
      program header
      implicit none
      include 'openacc_lib.h'
      real a(4)
      a = 0
      call acc_present_or_copyin(a)
      if (.not. acc_is_present(a)) stop 1
      if (acc_get_device_type() .ne. acc_device_discrete) stop 2
      if (.not. acc_on_device(acc_device_host)) stop 3
      end
