! The constants of openacc.h, for free and fixed source form.
      integer, parameter :: openacc_version = 202211

      integer, parameter :: acc_device_kind = 4
      integer, parameter :: acc_device_property_kind = 4
      integer, parameter :: acc_handle_kind = 4
! OpenACC 2.6 had this name for the kind of a property.
      integer, parameter :: acc_device_property = 4

      integer(4), parameter :: acc_device_none = 0
      integer(4), parameter :: acc_device_default = 1
      integer(4), parameter :: acc_device_host = 2
      integer(4), parameter :: acc_device_multicore = 2
      integer(4), parameter :: acc_device_not_host = 3
      integer(4), parameter :: acc_device_nvidia = 4
      integer(4), parameter :: acc_device_radeon = 5
      integer(4), parameter :: acc_device_opencl = 9
      integer(4), parameter :: acc_device_current = 10
      integer(4), parameter :: acc_device_discrete = 16
      integer(4), parameter :: acc_device_pezy = 17

      integer(4), parameter :: acc_property_memory = 1
      integer(4), parameter :: acc_property_free_memory = 2
      integer(4), parameter :: acc_property_shared_memory_support = 3
      integer(4), parameter :: acc_property_name = 4
      integer(4), parameter :: acc_property_vendor = 5
      integer(4), parameter :: acc_property_driver = 6

      integer(4), parameter :: acc_async_sync = -1
      integer(4), parameter :: acc_async_noval = -2
      integer(4), parameter :: acc_async_default = -3
