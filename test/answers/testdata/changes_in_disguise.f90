! devices: host discrete
! A routine changes its argument by writing to it, or under another name; an assignment allocates before it calls a
! component's own; and a pointer's declared length counts in a result's.
module tagged
  implicit none
  type :: entry
    integer :: count = 0
    character(4) :: label = 'none'
  end type
  type :: stamp
    integer :: copies = 40
  contains
    procedure :: copy_stamp
    generic :: assignment(=) => copy_stamp
  end type
  type :: letter
    type(stamp) :: corner
  end type
contains
  subroutine copy_stamp(to, from)
    class(stamp), intent(inout) :: to
    class(stamp), intent(in) :: from
    to%copies = from%copies + 2
  end subroutine

  subroutine number(labels, at)
    character(*) :: labels(*)
    integer :: at
    write (labels(at), '(a, i2)') 'no', at
  end subroutine

  function twice(text)
    character(3), pointer :: text
    character(2 * len(text)) :: twice
    twice = text // text
  end function
end module

program changes_in_disguise
  use tagged
  implicit none
  type(entry) :: table(3)
  type(letter), allocatable :: sent
  type(letter) :: draft
  character(3), target :: word
  character(3), pointer :: chosen
  character(8) :: joined, doubled

  word = 'abc'
  chosen => word
  !$acc serial copy(table, word) copyout(joined, doubled)
  call number(table%label, 2)
  sent = draft
  doubled = twice(chosen) // '!'
  write (joined, 10)
  !$acc end serial
10 format('it'&
         's')
  call &
    check()
contains
  subroutine check()
    if (any(table%label /= ['none', 'no 2', 'none'])) error stop 1
    if (sent%corner%copies /= 42) error stop 2
    if (doubled /= 'abcabc!') error stop 3
    if (joined /= "it's") error stop 4
  end subroutine
end program
