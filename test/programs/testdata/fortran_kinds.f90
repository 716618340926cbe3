! flags: -Wno-conversion
! The intrinsic types and their conversions. Each routine also runs on the host, for the right answers.
include 'check.inc'

module probes
  implicit none
contains
  subroutine numbers(i, r)
    !$acc routine seq
    integer, intent(in) :: i
    real(8), intent(out) :: r(22)
    integer(1) :: byte
    integer(2) :: short
    integer(8) :: long
    real(4) :: single
    complex(4) :: c
    complex(8) :: z
    byte = mod(i, 100)
    short = -7.9 * i
    long = i * 3000000000_8
    single = 16777216 + 2 * i + 1
    c = cmplx(i, -2)
    z = (0.5d0, 1.5d0) * c + 1
    r(1) = byte + short
    r(2) = long / 7 + mod(long, 7_8)
    r(3) = single
    r(4) = -i / 4 + i / 2 * 2.0
    r(5) = 0.1 + 0.1d0
    r(6) = real(z)
    r(7) = aimag(conjg(z) / (0, 2))
    r(8) = c%re - z%im
    r(9) = z**2
    r(10) = abs(cmplx(3 * i, 4 * i, 8))
    r(11) = merge(1, 0, abs(z - c) > 20)
    r(12) = -i**2 + 2**mod(i + 50, 9)
    r(13) = 2**(-mod(i + 50, 3)) + (-1)**i
    r(14) = 2d0**(i / 8) + 0.5d0**(-3)
    r(15) = 2**3**2 - i - 1 - 1
    r(16) = (i + 50d0)**1.5d0
    r(17) = huge(byte) + 1_4 + kind(long) + digits(single)
    r(18) = ishft(byte, -1) + ishft(-1_2, -4)
    r(19) = int(z'7f') + int(b'101') + int(o'17')
    z%im = i
    r(20) = aimag(z)
    r(21) = real(exp(z / 50) + sqrt(z + 100))
    r(22) = epsilon(single) * 2**23 + tiny(1d0) * huge(1d0)
  end subroutine

  subroutine truths_and_text(i, r)
    !$acc routine seq
    integer, intent(in) :: i
    real(8), intent(out) :: r(9)
    character(*), parameter :: digits = '0123456789'
    logical(1) :: odd
    logical(8) :: large
    character(6) :: word
    character :: letter
    integer :: d
    odd = mod(i, 2) /= 0
    large = i > 10
    r(1) = merge(1, 0, odd .eqv. large)
    r(2) = merge(1, 0, .not. odd .and. large .or. i == 3)
    r(3) = merge(1, 0, odd .neqv. large .or. i < -5)
    d = modulo(i, 10) + 1
    letter = achar(iachar('a') + d)
    word = letter // digits(d:d)
    r(4) = ichar(word(2:2)) + len(word) * len_trim(word)
    r(5) = merge(1, 0, word == 'c1')
    r(6) = merge(1, 0, word < 'f')
    word(3:) = 'too long'
    r(7) = iachar(word(6:6)) + index(word, 'oo')
    r(8) = index(digits, word(2:2))
    select case (letter)
    case ('a':'d')
      r(9) = 1
    case ('g', 'j')
      r(9) = 2
    case default
      r(9) = 3
    end select
  end subroutine
end module

program kinds
  use checks
  use probes
  implicit none
  integer, parameter :: n = 40
  real(8) :: got(31, -n:n), want(31, -n:n)
  integer(1) :: bytes(n)
  integer(2) :: shorts(n), k
  logical(1) :: flags(n)
  logical :: on
  complex(4) :: waves(n), turn
  character(3) :: names(n), prefix
  integer :: i

  !$acc parallel loop copyout(got)
  do i = -n, n
    call numbers(i, got(1:22, i))
  end do
  !$acc parallel loop copy(got)
  do i = -n, n
    call truths_and_text(i, got(23:, i))
  end do
  do i = -n, n
    call numbers(i, want(1:22, i))
    call truths_and_text(i, want(23:, i))
  end do
  call check_rows('types', got, want, 1d-13)

  on = opaque(1) == 1
  turn = (0, 1)
  prefix = 'xyz'
  !$acc parallel loop copyout(bytes, shorts, flags, waves, names)
  do k = 1, n
    bytes(k) = -k
    shorts(k) = 300 * k
    flags(k) = on .and. k > 30
    waves(k) = k * turn
    names(k) = prefix(2:) // achar(64 + k)
  end do
  call check('small integers', all(bytes == [(-i, i = 1, n)]) .and. all(shorts == [(300 * i, i = 1, n)]))
  call check('logicals', count(flags) == 10 .and. count(.not. flags) == 30)
  call check('complex', all(same(aimag(waves), [(real(i), i = 1, n)])))
  call check('strings', names(1) == 'yzA' .and. names(26) == 'yzZ')
  call finish()
end program
