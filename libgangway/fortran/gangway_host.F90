! What generated host code calls. This file declares only: host.c and the runtime define the procedures.
!
! Users' variables may hide an intrinsic, so generated code calls each by another name. Only a use
! statement can rename, hence the first module.
module gangway_intrinsics
  implicit none
  intrinsic :: allocated, associated, int, is_contiguous, kind, lbound, len, max, merge, min, present
  intrinsic :: shape, size, storage_size, ubound
end module

#define EACH_RANK(DO) DO(0,); DO(1,(:)); DO(2,(:,:)); DO(3,(:,:,:)); DO(4,(:,:,:,:)); \
  DO(5,(:,:,:,:,:)); DO(6,(:,:,:,:,:,:)); DO(7,(:,:,:,:,:,:,:)); DO(8,(:,:,:,:,:,:,:,:)); \
  DO(9,(:,:,:,:,:,:,:,:,:)); DO(10,(:,:,:,:,:,:,:,:,:,:)); DO(11,(:,:,:,:,:,:,:,:,:,:,:)); \
  DO(12,(:,:,:,:,:,:,:,:,:,:,:,:)); DO(13,(:,:,:,:,:,:,:,:,:,:,:,:,:)); \
  DO(14,(:,:,:,:,:,:,:,:,:,:,:,:,:,:)); DO(15,(:,:,:,:,:,:,:,:,:,:,:,:,:,:,:))
#define ADDRESS(R,DIMS) module integer(8) function address_/**/R(x); class(*), target :: x DIMS; end
#define BYTES(R,DIMS) module integer(8) function bytes_/**/R(x); class(*), target :: x DIMS; end
#define STRIDE(R,DIMS) module integer(8) function stride_/**/R(x, dim); class(*), target :: x DIMS; \
  integer, value :: dim; end
#define STORAGE(R,DIMS) module function storage_/**/R(x) result(bytes); class(*), target :: x DIMS; \
  integer(1), pointer :: bytes(:); end
#define WORD_OF(T,K) pure module integer(8) function T/**/_/**/K(x); T(K), value :: x; end

module gangway_host
  use, intrinsic :: iso_c_binding, only: c_funptr, c_ptr, gw_c_f_pointer => c_f_pointer, gw_funloc => c_funloc
  use gangway_intrinsics, only: gw_allocated => allocated, gw_associated => associated, gw_int => int, &
    gw_is_contiguous => is_contiguous, gw_kind => kind, gw_lbound => lbound, gw_len => len, gw_max => max, &
    gw_merge => merge, gw_min => min, gw_present => present, gw_shape => shape, gw_size => size, &
    gw_storage_size => storage_size, gw_ubound => ubound
  implicit none
  private
  public :: gw_allocated, gw_associated, gw_int, gw_is_contiguous, gw_kind, gw_lbound, gw_len, gw_max, gw_merge
  public :: gw_min, gw_present, gw_shape, gw_size, gw_storage_size, gw_ubound, gw_c_f_pointer, gw_c_ptr
  public :: gw_address, gw_stride, gw_bytes, gw_object_address, gw_object_stride, gw_object_bytes, gw_value
  public :: gw_type_number, gw_funloc, gw_procedure
  public :: gw_site, gw_compute, gw_execute, gw_use_device, gw_declare, gw_region, gw_data_begin, gw_data_end
  public :: gw_atomic_load, gw_atomic_replace, gw_allocated_now, gw_freeing
  public :: gw_nul, gw_watch, gw_unwatch, gw_local, gw_is_current, gw_reallocated, gw_finish, gw_fail, gw_spare
  public :: gw_storage, gw_scalar_at, gw_array_at, gw_end_chain
  public :: gw_may_be_apart, gw_lend, gw_take_back, gw_expect_result, gw_result_is, gw_result_assigned

  ! It ends each string that the runtime keeps.
  character, parameter :: gw_nul = achar(0)

  ! An open data construct, which ends with its block however that is left. gw_data_begin must be called
  ! first: the handle has no initial value, since gfortran 16 warns about finalizing one under -std=f2008.
  type gw_region
    integer(8) :: handle
  contains
    final :: gw_data_end
  end type

  ! The scope of a declared allocatable variable, which has the address of its descriptor.
  type gw_local
    integer(8) :: cell
  contains
    final :: gw_local_end
  end type

  ! A directive's descriptor. Declaring it as a procedure gives its address with no definition.
  abstract interface
    subroutine gw_site() bind(c)
    end
  end interface

  ! Only a C descriptor passes a component of an array, or a pointer to one, without a copy. The target
  ! attribute tells the optimiser that any later call may use the variable.
  interface
    integer(8) function gw_address(x) bind(c, name='__gangway_address')
      type(*), target :: x(..)
    end
    integer(8) function gw_stride(x, dim) bind(c, name='__gangway_stride')
      type(*), target :: x(..)
      integer, value :: dim
    end
    integer(8) function gw_bytes(x) bind(c, name='__gangway_bytes')
      type(*), target :: x(..)
    end
  end interface

  ! gw_address for a whole variable that has no gaps, and so needs no descriptor.
  interface
    integer(8) function gw_scalar_at(x) bind(c, name='__gangway_scalar_at')
      type(*), target :: x
    end
    integer(8) function gw_array_at(x) bind(c, name='__gangway_array_at')
      type(*), target :: x(*)
    end
  end interface

  ! The general inquiries for what type(*) refuses. gfortran crashes on some actual arguments of an assumed-rank class(*).
  interface gw_object_address
    EACH_RANK(ADDRESS)
  end interface
  interface gw_object_stride
    EACH_RANK(STRIDE)
  end interface
  interface gw_object_bytes
    EACH_RANK(BYTES)
  end interface

  ! The same data as bytes, which the routines of the API can take.
  interface gw_storage
    EACH_RANK(STORAGE)
  end interface

  interface gw_value
    WORD_OF(integer,1); WORD_OF(integer,2); WORD_OF(integer,4); WORD_OF(integer,8)
    WORD_OF(logical,1); WORD_OF(logical,2); WORD_OF(logical,4); WORD_OF(logical,8)
#ifdef __GFC_INT_16__
    WORD_OF(integer,16); WORD_OF(logical,16)
#endif
  end interface

  interface
    subroutine gw_compute(site, words) bind(c, name='__gangway_compute')
      import
      procedure(gw_site) :: site
      integer(8), target :: words(*)
    end
    subroutine gw_execute(site, words) bind(c, name='__gangway_execute')
      import
      procedure(gw_site) :: site
      integer(8), target :: words(*)
    end
    subroutine gw_end_chain() bind(c, name='__gangway_end_chain')
    end
    subroutine gw_use_device(site, words) bind(c, name='__gangway_use_device')
      import
      procedure(gw_site) :: site
      integer(8), target :: words(*)
    end
    subroutine gw_declare(site, words) bind(c, name='__gangway_declare')
      import
      procedure(gw_site) :: site
      integer(8), target :: words(*)
    end

    ! For an atomic construct. The size is in bytes, and negated for a complex number. If x no longer equals
    ! old, gw_atomic_replace sets old to x, and done to 0.
    pure subroutine gw_atomic_load(x, old, size) bind(c, name='__gangway_atomic_load')
      type(*), intent(in) :: x
      type(*), intent(inout) :: old
      integer(8), value :: size
    end
    pure subroutine gw_atomic_replace(x, old, new, size, done) bind(c, name='__gangway_atomic_replace')
      type(*), intent(inout) :: x, old
      type(*), intent(in) :: new
      integer(8), value :: size
      integer(8), intent(out) :: done
    end

    module subroutine gw_data_begin(site, words, region)
      procedure(gw_site) :: site
      integer(8), target :: words(*)
      type(gw_region) :: region
    end
    module subroutine gw_data_end(region)
      type(gw_region) :: region
    end

    ! How device code knows an object's dynamic type, and a procedure.
    pure module integer(8) function gw_type_number(x)
      class(*), intent(in) :: x
    end
    pure module integer(8) function gw_procedure(address)
      type(c_funptr), value :: address
    end

    pure module type(c_ptr) function gw_c_ptr(word)
      integer(8), value :: word
    end

    ! For an allocatable variable in a declare directive.
    module subroutine gw_allocated_now(address, bytes, name)
      integer(8), value :: address, bytes
      character(*), intent(in) :: name
    end
    module subroutine gw_freeing(address)
      integer(8), value :: address
    end
    module subroutine gw_local_end(local)
      type(gw_local) :: local
    end
    subroutine gw_watch(variable, name) bind(c, name='__gangway_watch')
      integer(8) :: variable(*)
      character :: name(*)
    end
    subroutine gw_unwatch(variables, count) bind(c, name='__gangway_unwatch')
      integer(8) :: variables(*)
      integer(8), value :: count
    end

    ! For an assignment that allocates in a region. gw_finish waits for all queues.
    integer(8) function gw_is_current(address, bytes) bind(c, name='__gangway_is_current')
      integer(8), value :: address, bytes
    end
    subroutine gw_reallocated(variables, declared, name, place) bind(c, name='__gangway_reallocated')
      integer(8) :: variables(*)
      integer(8), value :: declared
      character :: name(*), place(*)
    end
    module subroutine gw_finish()
    end
    subroutine gw_fail(place, message) bind(c, name='__gangway_stop')
      character :: place(*), message(*)
    end

    integer(8) function gw_spare(bytes) bind(c, name='__gangway_spare')
      integer(8), value :: bytes
    end

    ! For the arguments and results of which gfortran makes temporaries.
    integer(8) function gw_may_be_apart() bind(c, name='__gangway_may_be_apart')
    end
    integer(8) function gw_lend(array, written, name, place) bind(c, name='__gangway_lend')
      integer(8) :: array(*)
      integer(8), value :: written
      character :: name(*), place(*)
    end
    subroutine gw_take_back() bind(c, name='__gangway_take_back')
    end
    subroutine gw_expect_result(array, function, place) bind(c, name='__gangway_expect_result')
      integer(8) :: array(*)
      character :: function(*), place(*)
    end
    subroutine gw_result_is(address, bytes, function) bind(c, name='__gangway_result_is')
      integer(8), value :: address, bytes
      character :: function(*)
    end
    subroutine gw_result_assigned(array) bind(c, name='__gangway_result_assigned')
      integer(8) :: array(*)
    end
  end interface
end module

#define PURE_ADDRESS(R,DIMS) pure module integer(8) function address_/**/R(x); \
  class(*), intent(in), target :: x DIMS; end
#define PURE_BYTES(R,DIMS) pure module integer(8) function bytes_/**/R(x); \
  class(*), intent(in), target :: x DIMS; end
#define PURE_STRIDE(R,DIMS) pure module integer(8) function stride_/**/R(x, dim); \
  class(*), intent(in), target :: x DIMS; integer, value :: dim; end

! What directives in a pure procedure call: the same procedures, declared pure. Elsewhere they must not be, or gfortran
! would take a procedure that has only directives for pure too, and drop calls of it.
module gangway_pure
  use gangway_host, only: gw_allocated, gw_associated, gw_int, gw_is_contiguous, gw_kind, gw_lbound, gw_len, gw_max, &
    gw_merge, gw_min, gw_present, gw_shape, gw_size, gw_storage_size, gw_ubound, gw_value, gw_nul, &
    gw_atomic_load, gw_atomic_replace, gw_type_number, gw_funloc, gw_procedure
  implicit none

  type gw_region
    integer(8) :: handle
  contains
    final :: gw_data_end
  end type

  abstract interface
    pure subroutine gw_site() bind(c)
    end
  end interface

  interface gw_object_address
    EACH_RANK(PURE_ADDRESS)
  end interface
  interface gw_object_stride
    EACH_RANK(PURE_STRIDE)
  end interface
  interface gw_object_bytes
    EACH_RANK(PURE_BYTES)
  end interface

  interface
    pure integer(8) function gw_address(x) bind(c, name='__gangway_address')
      type(*), intent(in), target :: x(..)
    end
    pure integer(8) function gw_scalar_at(x) bind(c, name='__gangway_scalar_at')
      type(*), intent(in), target :: x
    end
    pure integer(8) function gw_array_at(x) bind(c, name='__gangway_array_at')
      type(*), intent(in), target :: x(*)
    end
    pure integer(8) function gw_stride(x, dim) bind(c, name='__gangway_stride')
      type(*), intent(in), target :: x(..)
      integer, value :: dim
    end
    pure integer(8) function gw_bytes(x) bind(c, name='__gangway_bytes')
      type(*), intent(in), target :: x(..)
    end
    pure subroutine gw_compute(site, words) bind(c, name='__gangway_compute')
      import
      procedure(gw_site) :: site
      integer(8), intent(inout), target :: words(*)
    end
    pure subroutine gw_execute(site, words) bind(c, name='__gangway_execute')
      import
      procedure(gw_site) :: site
      integer(8), intent(inout), target :: words(*)
    end
    pure module subroutine gw_data_begin(site, words, region)
      procedure(gw_site) :: site
      integer(8), intent(inout), target :: words(*)
      type(gw_region), intent(inout) :: region
    end
    pure module subroutine gw_data_end(region)
      type(gw_region), intent(inout) :: region
    end
    pure module subroutine gw_finish()
    end
    pure integer(8) function gw_is_current(address, bytes) bind(c, name='__gangway_is_current')
      integer(8), value :: address, bytes
    end
    pure subroutine gw_reallocated(variables, declared, name, place) bind(c, name='__gangway_reallocated')
      integer(8), intent(inout) :: variables(*)
      integer(8), value :: declared
      character, intent(in) :: name(*), place(*)
    end
    pure subroutine gw_fail(place, message) bind(c, name='__gangway_stop')
      character, intent(in) :: place(*), message(*)
    end
    pure integer(8) function gw_spare(bytes) bind(c, name='__gangway_spare')
      integer(8), value :: bytes
    end
    pure subroutine gw_result_is(address, bytes, function) bind(c, name='__gangway_result_is')
      integer(8), value :: address, bytes
      character, intent(in) :: function(*)
    end
  end interface
end module
