! Uses gangway_host as generated code does. It runs on the discrete device.
module cases
  use checks
  use, intrinsic :: iso_c_binding
  use openacc
  implicit none
  type pair
    real(8) :: x, y
  end type
  type solid
    real(8) :: mass = 0
  contains
    procedure, nopass :: values
  end type
  type, extends(solid) :: ball
    real(8) :: radius = 0
  end type
contains
  integer(8) function at(p)
    type(c_ptr), intent(in) :: p
    at = transfer(p, at)
  end function

  subroutine values()
    use gangway_host
    call check(gw_value(-3_1) == -3 .and. gw_value(-3_2) == -3 .and. gw_value(-3_4) == -3, 'narrow integers')
    call check(gw_value(-2_8**40) == -2_8**40, 'a wide integer')
    call check(gw_value(.true._1) + gw_value(.true._8) + gw_value(1 > 0) + gw_value(.false._2) == 3, 'logicals')
  end subroutine

  subroutine arrays(assumed, absent)
    real(8), target :: assumed(2, *)
    real(8), optional :: absent(:)
    type(pair), target :: pairs(4)
    real(8), pointer :: ys(:)
    real(8), allocatable, target :: a(:, :)
    character(5), target :: names(3)
    integer :: size, lbound, present
    size = 3; lbound = -1; present = 2
    allocate(a(lbound:size, present))
    ys => pairs%y
    block
      use gangway_host
      call check(gw_allocated(a) .and. gw_associated(ys) .and. .not. gw_present(absent), 'status')
      call check(gw_lbound(a, 1, 8) == -1 .and. gw_size(a, 2, 8) == 2 .and. all(gw_shape(a) == [5, 2]), 'bounds')
      call check(gw_address(assumed) == at(c_loc(assumed(1, 1))), 'assumed size')
      call check(gw_address(ys) == at(c_loc(pairs(1)%y)) .and. gw_stride(ys, 1) == 16, 'a pointer with a span')
      call check(gw_address(pairs%y) == at(c_loc(pairs(1)%y)) .and. gw_bytes(pairs%y) == 8, 'a component')
      call check(gw_address(a(3:0:-2, :)) == at(c_loc(a(3, 1))), 'a reversed section')
      call check(gw_stride(a(3:0:-2, :), 1) == -16 .and. gw_stride(a, 2) == 40, 'strides')
      call check(gw_bytes(names) == 5 .and. gw_bytes(pairs(2)) == 16, 'element sizes')
    end block
  end subroutine

  subroutine objects(one, many, first)
    use gangway_host
    class(solid) :: one, many(:)
    integer(8), intent(in) :: first
    call check(gw_object_address(one) == first .and. gw_object_bytes(one) == 16, 'a class scalar')
    call check(gw_object_address(many(2)) == first + 16 .and. gw_object_address(many) == first, 'a class array')
    call check(gw_object_stride(many, 1) == 16 .and. gw_object_bytes(many) == 16, 'its dynamic size')
  end subroutine

  subroutine leave_region(x, how)
    real(8) :: x
    integer, intent(in) :: how
    block
      use gangway_host
      procedure(gw_site), bind(c, name='data_copyin') :: gw_at1
      procedure(gw_site), bind(c, name='host_data') :: gw_at2
      integer(8) :: gw_w1(4)
      type(gw_region) :: gw_r1
      gw_w1 = [gw_address(x), 0_8, gw_bytes(x), 0_8]
      call gw_data_begin(gw_at1, gw_w1, gw_r1)
      call gw_use_device(gw_at2, gw_w1)
      call check(c_associated(gw_c_ptr(gw_w1(1)), acc_deviceptr(x)), 'a device address')
      if (how == 1) return
      if (how == 2) goto 10
      call gw_data_end(gw_r1)
    end block
10  continue
  end subroutine

  subroutine declared()
    use gangway_host
    real(8), allocatable :: a(:)
    allocate(a(8))
    call gw_allocated_now(gw_address(a), 64_8, 'a')
    call acc_delete_finalize(a)
    call check(acc_is_present(a), 'a declared allocatable')
    call gw_freeing(gw_address(a))
    call check(.not. acc_is_present(a), 'a freed allocatable')
  end subroutine
end module

program host
  use cases
  use gangway_host
  implicit none
  real(8) :: a(4) = 0
  type(ball), target :: balls(3)
  integer :: how
  call declared()
  call values()
  call arrays(a)
  call objects(balls(1), balls, gw_address(balls(1)%mass))
  call check(gw_object_stride(balls(3:1:-2), 1) == -32, 'a section of a type with bound procedures')
  do how = 1, 3
    call leave_region(a(1), how)
    call check(.not. acc_is_present(a(1)), 'the end of a region')
  end do
  print '(a)', 'done'
end program
