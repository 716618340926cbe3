module procedures
  type box
    integer :: n
  end type
  integer :: width
  interface
    subroutine outside(a, n, b, *)
      integer(8), value :: n
      real :: a(2 * (n + 1), -n:*), b(..)
    end subroutine
    function in_c(x, raw) bind(c, name='In_C')
      real(8), intent(in) :: x(0:)
      type(*), optional :: raw
    end function
  end interface
  abstract interface
    pure real function curve(x)
      real, intent(in) :: x
    end function
  end interface
  procedure(curve) :: modelled
  procedure(curve), pointer :: chosen
  real(8), external :: implicit_one
  intrinsic :: sin
contains
  elemental subroutine swap(a, b)
    integer, intent(inout) :: a
    integer, intent(out) :: b
  end subroutine
  recursive function shaped(x, b, counts, k) result(y)
    class(box), intent(in) :: b
    integer :: counts(2)
    integer(8) :: k
    real :: x(:, :), y(size(x, 2), b%n, max(counts(2), 1) + k, size(x(1, ::2)), width, merge(1, 2, k >= 3))
  end function
  function padded(s)
    character(*) :: s
    character(len(s) + 1) :: padded
  end function
  function grown(boxes, owned, aimed)
    class(box) :: boxes(:)
    class(box), allocatable :: owned
    class(box), pointer :: aimed(:)
    real, allocatable :: grown(:)
  end function
  subroutine lower_case(f) bind(c)
    interface
      subroutine f(i) bind(c)
      end subroutine
    end interface
  end subroutine
end module
!> procedures.mod
!= chosen is procedures:chosen real4 pointer external pure <x real4 in dummy> -> curve real4
!= curve is procedures:curve real4 external pure <x real4 in dummy> -> curve real4
!= grown is procedures:grown real4 <boxes(1:) class(procedures:box) dummy, owned class(procedures:box) allocatable dummy, aimed(:) class(procedures:box) pointer dummy> -> grown(:) real4 allocatable
!= implicit_one is :implicit_one real8 external
!= in_c is :in_c integer4 external bind name="In_C"_1 <x(0:) real8 in dummy, raw type(*) optional dummy> -> in_c integer4
!= lower_case is procedures:lower_case bind name="lower_case"_1 <f dummy external bind name="f"_1 <i integer4 dummy>>
!= modelled is :modelled real4 external pure <x real4 in dummy> -> curve real4
!= outside is :outside external <a(1:{2*({n+1})}, -n:*) real4 dummy, n integer8 value dummy, b real4 dummy assumed-rank, *>
!= padded is procedures:padded character1({len(s)+1}) <s character1(*) dummy> -> padded character1({len(s)+1})
!= shaped is procedures:shaped real4 recursive <x(1:, 1:) real4 dummy, b class(procedures:box) in dummy, counts(1:2) integer4 dummy, k integer8 dummy> -> y(1:size(x, 2), 1:b%n, 1:{int(max(counts(2), 1), 8)+k}, 1:size(x(1, ::2)), 1:?, 1:merge(1, 2, {k>=3})) real4
!= sin is :sin intrinsic
!= swap is procedures:swap elemental pure <a integer4 in out dummy, b integer4 out dummy>
!= type box is procedures:box {n integer4}
!= width is procedures:width integer4 save
