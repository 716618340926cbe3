! Checks for the Fortran programs, valid in both source forms.
! A failed check is reported, and the program goes on.
      module checks
        use iso_fortran_env, only: error_unit
        use openacc, only: acc_get_device_type, acc_device_host
        implicit none
        private
        public :: check, check_rows, same, opaque, separate, finish
        integer :: run = 0, failed = 0
        interface same
          module procedure same_4, same_8
        end interface
      contains
        subroutine check(what, holds)
          character(*), intent(in) :: what
          logical, intent(in) :: holds
          run = run + 1
          if (holds) return
          failed = failed + 1
          write (error_unit, '(2a)') 'failed: ', what
        end subroutine

! Each row is one check, to a tolerance that is relative above 1.
        subroutine check_rows(what, got, want, tolerance)
          character(*), intent(in) :: what
          real(8), intent(in) :: got(:, :), want(:, :), tolerance
          real(8) :: limit(size(got, 2))
          character(120) :: place
          integer :: i, j
          do i = 1, size(got, 1)
            limit = tolerance * max(1.0_8, abs(want(i, :)))
            j = findloc(abs(got(i,:) - want(i,:)) <= limit, .false., 1)
            place = ''
            if (j > 0) write (place, *) i, j, got(i, j), want(i, j)
            call check(what // trim(place), j == 0)
          end do
        end subroutine

        elemental logical function same_4(x, y)
          real(4), intent(in) :: x, y
          same_4 = x <= y .and. x >= y
        end function

        elemental logical function same_8(x, y)
          real(8), intent(in) :: x, y
          same_8 = x <= y .and. x >= y
        end function

! Hides a value, so that it is known only at run time.
        integer function opaque(n)
          integer, intent(in) :: n
          integer, volatile :: hidden
          hidden = n
          opaque = hidden
        end function

! Whether the device has memory of its own.
        logical function separate()
          separate = acc_get_device_type() /= acc_device_host
        end function

        subroutine finish()
          if (failed > 0) error stop 1
          print '(a, i0, a)', 'passed ', run, ' checks'
        end subroutine
      end module
