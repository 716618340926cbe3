! Comments that were meant for directives.
subroutine slips(a)
  real :: a(10)
  ! $acc parallel loop ! // warning: this comment is no OpenACC directive
  !$ acc kernels ! // warning: this comment is no OpenACC directive
  !acc enter data copyin(a) ! // warning: this comment is no OpenACC directive
  !$accwait ! // warning: OpenACC needs a blank after
  !$ACC: update self(a) ! // warning: this comment is no OpenACC directive
  !#acc end data ! // warning: this comment is no OpenACC directive
  !$openacc wait ! // warning: this comment is no OpenACC directive
  a = 1 !$acc update device(a) ! // warning: this comment is no OpenACC directive
#pragma acc kernels ! // warning: this pragma is ignored
  !!$acc parallel loop
  ! !$acc parallel loop
  ! acc loop is the directive to use
  !accumulate data
end subroutine
