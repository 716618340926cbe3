! The OpenACC 3.3 runtime API as modules. The names of the first are GCC's.
module openacc_kinds
  implicit none
  include 'gangway_kinds.h'
end module

module openacc
  use openacc_kinds
  implicit none
  include 'gangway_routines.h'
end module
