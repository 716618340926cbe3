module tickets
contains
  integer function next_ticket()
    !$acc routine seq
    integer, save :: last = 0
    last = last + 1
    next_ticket = last
  end function

  integer function twice(x)
    !$acc routine seq
    integer, value :: x
    twice = 2 * x
  end function

  integer function ticket_from_here()
    integer :: ticket
    !$acc serial copyout(ticket)
    ticket = next_ticket()
    !$acc end serial
    ticket_from_here = ticket
  end function
end module
