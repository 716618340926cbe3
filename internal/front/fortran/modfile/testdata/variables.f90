module variables
  integer(2) :: small
  real(8), target :: grid(-1:3, 4)
  complex, allocatable :: waves(:, :)
  logical(1), pointer, contiguous :: flags(:)
  character(7), volatile :: label
  character(:), allocatable :: text
  integer, bind(c, name='Shared') :: shared
  real :: hidden, seen, named, whole(0:3), part
  common hidden, seen /block/ named
  equivalence (whole(1), part)
  private :: hidden
  integer :: image[*]
  pointer (address, pointee)
  namelist /group/ small
end module
!> variables.mod
!= address is variables:address integer8
!= common // is hidden real4 save common, seen real4 save common
!= common /block/ is named real4 save common /block/
!= flags is variables:flags(:) logical1 pointer contiguous save
!= grid is variables:grid(-1:3, 1:4) real8 target save
!= group is variables:group unreadable
!= image is variables:image integer4 save unreadable
!= label is variables:label character1(7) save volatile
!= named is variables:named real4 save common /block/
!= part is variables:part real4 save equivalenced
!= pointee is variables:pointee real4 unreadable
!= seen is variables:seen real4 save common
!= shared is variables:shared integer4 save bind
!= small is variables:small integer2 save
!= text is variables:text character1(:) allocatable save
!= waves is variables:waves(:, :) complex4 allocatable save
!= whole is variables:whole(0:3) real4 save equivalenced

module constants
  implicit none
  integer, private :: i
  integer(8), parameter :: least = -huge(1_8)
  integer(16), parameter :: wide = 2_16**100
  real, parameter :: tenth = 0.1, minus_zero = -0.0, subnormal = transfer(1, 1.0)
  real, parameter :: infinite = transfer(2139095040, 1.0), below = transfer(-8388608, 1.0), unordered = transfer(-1, 1.0)
  real(8), parameter :: third = -1 / 3d0, largest = huge(1d0)
  complex(8), parameter :: turn = (1.5d0, -256)
  logical(1), parameter :: truths(0:1) = [.true., .false.]
  character(*), parameter :: odd = "it's (\" // achar(10) // char(233), empty = ''
  character(2, 4), parameter :: unicode = 4_'a' // char(1000, 4)
  character(3), parameter :: words(2) = ['ab', 'cd']
  integer, parameter :: square(2, 2) = reshape([(i * i, i = 1, 4)], [2, 2]), same(3) = 7, implied(*) = [square(:, 2), 5]
  enum, bind(c)
    enumerator :: red = 4, green
  end enum
end module
!> constants.mod
!= below is constants:below real4 parameter = -inf
!= empty is constants:empty character1(0) parameter = ""_1
!= green is constants:green integer4 parameter = 5
!= implied is constants:implied(1:3) integer4 parameter = [9, 16, 5]
!= infinite is constants:infinite real4 parameter = inf
!= largest is constants:largest real8 parameter = 0x0.fffffffffffff8p1024_8
!= least is constants:least integer8 parameter = -9223372036854775807_8
!= minus_zero is constants:minus_zero real4 parameter = -0x0.0p0
!= odd is constants:odd character1(9) parameter = "it's (\\\n\xe9"_1
!= red is constants:red integer4 parameter = 4
!= same is constants:same(1:3) integer4 parameter = [7, 7, 7]
!= square is constants:square(1:2, 1:2) integer4 parameter = [1, 4, 9, 16]
!= subnormal is constants:subnormal real4 parameter = 0x0.8p-148
!= tenth is constants:tenth real4 parameter = 0x0.199999ap0
!= third is constants:third real8 parameter = -0x0.55555555555554p0_8
!= truths is constants:truths(0:1) logical1 parameter = [.true._1, .false._1]
!= turn is constants:turn complex8 parameter = (0x0.18p4_8, -0x0.1p12_8)
!= unicode is constants:unicode character4(2) parameter = "a\u03e8"
!= unordered is constants:unordered real4 parameter = nan
!= wide is constants:wide integer16 parameter = 1267650600228229401496703205376_16
!= words is constants:words(1:2) character1(3) parameter = ["ab "_1, "cd "_1]
