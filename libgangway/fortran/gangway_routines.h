! The routines of the API, for free and fixed source form. api.c
! defines them.
!
! Programs pass sizes, queues and device numbers of every integer
! kind, so those are of assumed type and checked when the call is made.
! A specific name starts with gw_, lest -fno-underscoring make it C's.

! Devices.

      interface acc_get_num_devices
      function gw_get_num_devices(dev_type)
        integer :: gw_get_num_devices
        integer(4), value :: dev_type
      end function
      end interface

      interface acc_set_device_type
      subroutine gw_set_device_type(dev_type)
        integer(4), value :: dev_type
      end subroutine
      end interface

      interface acc_get_device_type
      function gw_get_device_type()
        integer(4) :: gw_get_device_type
      end function
      end interface

      interface acc_set_device_num
      subroutine gw_set_device_num(dev_num, dev_type)
        integer(4), value :: dev_type
        type(*), intent(in) :: dev_num(..)
      end subroutine
      end interface

      interface acc_get_device_num
      function gw_get_device_num(dev_type)
        integer :: gw_get_device_num
        integer(4), value :: dev_type
      end function
      end interface

      interface acc_get_property
      function gw_get_property(dev_num, dev_type, property)
        use, intrinsic :: iso_c_binding, only: c_size_t
        integer(c_size_t) :: gw_get_property
        integer(4), value :: dev_type
        integer(4), value :: property
        type(*), intent(in) :: dev_num(..)
      end function
      end interface

      interface acc_get_property_string
      subroutine gw_get_property_string(                                &
     &  dev_num, dev_type, property, string)
        integer(4), value :: dev_type
        integer(4), value :: property
        character(*), intent(out) :: string
        type(*), intent(in) :: dev_num(..)
      end subroutine
      end interface

      interface acc_init
      subroutine gw_init(dev_type)
        integer(4), value :: dev_type
      end subroutine
      end interface

      interface acc_init_device
      subroutine gw_init_device(dev_num, dev_type)
        integer(4), value :: dev_type
        type(*), intent(in) :: dev_num(..)
      end subroutine
      end interface

      interface acc_shutdown
      subroutine gw_shutdown(dev_type)
        integer(4), value :: dev_type
      end subroutine
      end interface

      interface acc_shutdown_device
      subroutine gw_shutdown_device(dev_num, dev_type)
        integer(4), value :: dev_type
        type(*), intent(in) :: dev_num(..)
      end subroutine
      end interface

! Regions may call this one, which the translator knows by its name.
      interface
      pure function acc_on_device(dev_type)
        logical :: acc_on_device
        integer(4), value :: dev_type
      end function
      end interface

! Queues.

      interface acc_async_test
      function gw_async_test(wait_arg)
        logical :: gw_async_test
        type(*), intent(in) :: wait_arg(..)
      end function
      end interface

      interface acc_async_test_device
      function gw_async_test_device(wait_arg, dev_num)
        logical :: gw_async_test_device
        type(*), intent(in) :: wait_arg(..), dev_num(..)
      end function
      end interface

      interface acc_async_test_all
      function gw_async_test_all()
        logical :: gw_async_test_all
      end function
      end interface

      interface acc_async_test_all_device
      function gw_async_test_all_device(dev_num)
        logical :: gw_async_test_all_device
        type(*), intent(in) :: dev_num(..)
      end function
      end interface

      interface acc_wait
      subroutine gw_wait(wait_arg)
        type(*), intent(in) :: wait_arg(..)
      end subroutine
      end interface
      interface acc_async_wait
        procedure gw_wait
      end interface

      interface acc_wait_device
      subroutine gw_wait_device(wait_arg, dev_num)
        type(*), intent(in) :: wait_arg(..), dev_num(..)
      end subroutine
      end interface

      interface acc_wait_all
      subroutine gw_wait_all()
      end subroutine
      end interface
      interface acc_async_wait_all
        procedure gw_wait_all
      end interface

      interface acc_wait_all_device
      subroutine gw_wait_all_device(dev_num)
        type(*), intent(in) :: dev_num(..)
      end subroutine
      end interface

      interface acc_wait_async
      subroutine gw_wait_async(wait_arg, async_arg)
        type(*), intent(in) :: wait_arg(..), async_arg(..)
      end subroutine
      end interface

      interface acc_wait_device_async
      subroutine gw_wait_device_async(wait_arg, async_arg, dev_num)
        type(*), intent(in) :: wait_arg(..), async_arg(..), dev_num(..)
      end subroutine
      end interface

      interface acc_wait_all_async
      subroutine gw_wait_all_async(async_arg)
        type(*), intent(in) :: async_arg(..)
      end subroutine
      end interface

      interface acc_wait_all_device_async
      subroutine gw_wait_all_device_async(async_arg, dev_num)
        type(*), intent(in) :: async_arg(..), dev_num(..)
      end subroutine
      end interface

      interface acc_wait_any
      function gw_wait_any(count, wait_arg)
        integer :: gw_wait_any
        type(*), intent(in) :: count(..), wait_arg(..)
      end function
      end interface

      interface acc_wait_any_device
      function gw_wait_any_device(count, wait_arg, dev_num)
        integer :: gw_wait_any_device
        type(*), intent(in) :: count(..), wait_arg(..), dev_num(..)
      end function
      end interface

      interface acc_get_default_async
      function gw_get_default_async()
        integer(4) :: gw_get_default_async
      end function
      end interface

      interface acc_set_default_async
      subroutine gw_set_default_async(async_arg)
        type(*), intent(in) :: async_arg(..)
      end subroutine
      end interface

! Device memory.

      interface acc_malloc
      function gw_malloc(bytes)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(c_ptr) :: gw_malloc
        type(*), intent(in) :: bytes(..)
      end function
      end interface

      interface acc_free
      subroutine gw_free(data_dev)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(c_ptr), value :: data_dev
      end subroutine
      end interface

! Data lifetimes. Given two arguments, an _async routine takes the
! second as the queue.

      interface acc_copyin
      subroutine gw_copyin(data_arg, bytes)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..)
      end subroutine
      end interface
      interface acc_pcopyin
        procedure gw_copyin
      end interface
      interface acc_present_or_copyin
        procedure gw_copyin
      end interface

      interface acc_copyin_async
      subroutine gw_copyin_async(data_arg, bytes, async_arg)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_create
      subroutine gw_create(data_arg, bytes)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..)
      end subroutine
      end interface
      interface acc_pcreate
        procedure gw_create
      end interface
      interface acc_present_or_create
        procedure gw_create
      end interface

      interface acc_create_async
      subroutine gw_create_async(data_arg, bytes, async_arg)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_copyout
      subroutine gw_copyout(data_arg, bytes)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..)
      end subroutine
      end interface

      interface acc_copyout_async
      subroutine gw_copyout_async(data_arg, bytes, async_arg)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_copyout_finalize
      subroutine gw_copyout_finalize(data_arg, bytes)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..)
      end subroutine
      end interface

      interface acc_copyout_finalize_async
      subroutine gw_copyout_finalize_async(data_arg, bytes, async_arg)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_delete
      subroutine gw_delete(data_arg, bytes)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..)
      end subroutine
      end interface

      interface acc_delete_async
      subroutine gw_delete_async(data_arg, bytes, async_arg)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_delete_finalize
      subroutine gw_delete_finalize(data_arg, bytes)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..)
      end subroutine
      end interface

      interface acc_delete_finalize_async
      subroutine gw_delete_finalize_async(data_arg, bytes, async_arg)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_update_device
      subroutine gw_update_device(data_arg, bytes)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..)
      end subroutine
      end interface

      interface acc_update_device_async
      subroutine gw_update_device_async(data_arg, bytes, async_arg)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_update_self
      subroutine gw_update_self(data_arg, bytes)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..)
      end subroutine
      end interface

      interface acc_update_self_async
      subroutine gw_update_self_async(data_arg, bytes, async_arg)
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_is_present
      function gw_is_present(data_arg, bytes)
        logical :: gw_is_present
        type(*), target :: data_arg(..)
        type(*), intent(in), optional :: bytes(..)
      end function
      end interface

      interface acc_map_data
      subroutine gw_map_data(data_arg, data_dev, bytes)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(*), target :: data_arg(..)
        type(c_ptr), value :: data_dev
        type(*), intent(in) :: bytes(..)
      end subroutine
      end interface

      interface acc_unmap_data
      subroutine gw_unmap_data(data_arg)
        type(*), target :: data_arg(..)
      end subroutine
      end interface

      interface acc_deviceptr
      function gw_deviceptr(data_arg)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(c_ptr) :: gw_deviceptr
        type(*), target :: data_arg(..)
      end function
      end interface

      interface acc_hostptr
      function gw_hostptr(data_dev)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(c_ptr) :: gw_hostptr
        type(c_ptr), value :: data_dev
      end function
      end interface

! Copies.

      interface acc_memcpy_to_device
      subroutine gw_memcpy_to_device(                                   &
     &  data_dev_dest, data_host_src, bytes)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(c_ptr), value :: data_dev_dest
        type(*), target :: data_host_src(..)
        type(*), intent(in) :: bytes(..)
      end subroutine
      end interface

      interface acc_memcpy_to_device_async
      subroutine gw_memcpy_to_device_async(                             &
     &  data_dev_dest, data_host_src, bytes, async_arg)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(c_ptr), value :: data_dev_dest
        type(*), target :: data_host_src(..)
        type(*), intent(in) :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_memcpy_from_device
      subroutine gw_memcpy_from_device(                                 &
     &  data_host_dest, data_dev_src, bytes)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(*), target :: data_host_dest(..)
        type(c_ptr), value :: data_dev_src
        type(*), intent(in) :: bytes(..)
      end subroutine
      end interface

      interface acc_memcpy_from_device_async
      subroutine gw_memcpy_from_device_async(                           &
     &  data_host_dest, data_dev_src, bytes, async_arg)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(*), target :: data_host_dest(..)
        type(c_ptr), value :: data_dev_src
        type(*), intent(in) :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_memcpy_device
      subroutine gw_memcpy_device(data_dev_dest, data_dev_src, bytes)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(c_ptr), value :: data_dev_dest
        type(c_ptr), value :: data_dev_src
        type(*), intent(in) :: bytes(..)
      end subroutine
      end interface

      interface acc_memcpy_device_async
      subroutine gw_memcpy_device_async(                                &
     &  data_dev_dest, data_dev_src, bytes, async_arg)
        use, intrinsic :: iso_c_binding, only: c_ptr
        type(c_ptr), value :: data_dev_dest
        type(c_ptr), value :: data_dev_src
        type(*), intent(in) :: bytes(..), async_arg(..)
      end subroutine
      end interface

      interface acc_memcpy_d2d
      subroutine gw_memcpy_d2d(                                         &
     &  data_arg_dest, data_arg_src, bytes, dev_num_dest, dev_num_src)
        type(*), target :: data_arg_dest(..)
        type(*), target :: data_arg_src(..)
        type(*), intent(in) :: bytes(..), dev_num_dest(..)
        type(*), intent(in) :: dev_num_src(..)
      end subroutine
      end interface

      interface acc_memcpy_d2d_async
      subroutine gw_memcpy_d2d_async(data_arg_dest,                     &
     &  data_arg_src, bytes, dev_num_dest, dev_num_src,                 &
     &  async_arg_src)
        type(*), target :: data_arg_dest(..)
        type(*), target :: data_arg_src(..)
        type(*), intent(in) :: bytes(..), dev_num_dest(..)
        type(*), intent(in) :: dev_num_src(..), async_arg_src(..)
      end subroutine
      end interface

! Pointers in device memory.

      interface acc_attach
      subroutine gw_attach(ptr_addr)
        type(*), target :: ptr_addr(..)
      end subroutine
      end interface

      interface acc_attach_async
      subroutine gw_attach_async(ptr_addr, async_arg)
        type(*), target :: ptr_addr(..)
        type(*), intent(in) :: async_arg(..)
      end subroutine
      end interface

      interface acc_detach
      subroutine gw_detach(ptr_addr)
        type(*), target :: ptr_addr(..)
      end subroutine
      end interface

      interface acc_detach_async
      subroutine gw_detach_async(ptr_addr, async_arg)
        type(*), target :: ptr_addr(..)
        type(*), intent(in) :: async_arg(..)
      end subroutine
      end interface

      interface acc_detach_finalize
      subroutine gw_detach_finalize(ptr_addr)
        type(*), target :: ptr_addr(..)
      end subroutine
      end interface

      interface acc_detach_finalize_async
      subroutine gw_detach_finalize_async(ptr_addr, async_arg)
        type(*), target :: ptr_addr(..)
        type(*), intent(in) :: async_arg(..)
      end subroutine
      end interface
