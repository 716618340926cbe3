module state
  real(8), allocatable :: table(:)
  real(8) :: line(500), factor
  !$acc declare create(table, factor)
contains
  real(8) function weighted(column, k)
    !$acc routine seq
    real(8), intent(in) :: column(:)
    integer, intent(in) :: k
    weighted = factor * column(k) * table(k) + size(table)
  end function

  real(8) function previous(i)
    !$acc routine seq
    integer, intent(in) :: i
    previous = line(i - 1)
  end function
end module
