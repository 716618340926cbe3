submodule (library) bodies
contains
  module procedure biased
    !$acc routine seq
    biased = x + bias
  end procedure
end submodule

real function halve(x)
  !$acc routine seq
  real, intent(in) :: x
  halve = x / 2
end function
