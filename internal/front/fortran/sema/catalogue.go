package sema

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/target/prim"
)

// A name that nothing declares as a procedure is an intrinsic if gfortran has one, whether or not device code
// does. Taking it for an external procedure would end in a link error, or in a call of the wrong code.

// catalogue lists some of gfortran's intrinsic procedures.
type catalogue struct{ functions, subroutines []string }

func (c catalogue) has(name string, isFunction bool) bool {
	if isFunction {
		return slices.Contains(c.functions, name)
	}
	return slices.Contains(c.subroutines, name)
}

// IsIntrinsic reports whether a call means an intrinsic. The entity is that of the name, or nil.
func (ps *Procedures) IsIntrinsic(name string, e *syntax.Entity, isFunction bool) bool {
	switch {
	case name == prim.OnDevice.String(), e != nil && e.Has(syntax.Intrinsic):
		return true
	case e != nil && (e.IsProcedure() || e.Has(syntax.Dummy)):
		return false
	case standardIntrinsics.has(name, isFunction):
		return true
	case gnuIntrinsics.has(name, isFunction):
		return !ps.Options.StandardIntrinsicsOnly
	case decIntrinsics.has(name, isFunction):
		return ps.Options.DECIntrinsics
	}
	isUsers := ps.Externals[name] != nil || ps.Side.Routines[ps.externalName(name)] != nil
	return laterIntrinsics.has(name, isFunction) && !isUsers
}

// standardIntrinsics are those of Fortran 2008, the oldest standard by which a source with directives is read.
var standardIntrinsics = catalogue{
	functions: strings.Fields(`
		abs achar acos acosh adjustl adjustr aimag aint all allocated alog alog10 amax0 amax1 amin0 amin1 amod anint
		any asin asinh associated atan atan2 atanh bessel_j0 bessel_j1 bessel_jn bessel_y0 bessel_y1 bessel_yn bge
		bgt bit_size ble blt btest cabs ccos ceiling cexp char clog cmplx command_argument_count conjg cos cosh
		count cshift csin csqrt dabs dacos dasin datan datan2 dble dcos dcosh ddim dexp digits dim dint dlog dlog10
		dmax1 dmin1 dmod dnint dot_product dprod dshiftl dshiftr dsign dsin dsinh dsqrt dtan dtanh eoshift epsilon
		erf erfc erfc_scaled exp exponent extends_type_of findloc float floor fraction gamma huge hypot iabs iachar
		iall iand iany ibclr ibits ibset ichar idim idint idnint ieor ifix image_index index int ior iparity
		is_contiguous is_iostat_end is_iostat_eor ishft ishftc isign kind lbound lcobound leadz len len_trim lge lgt
		lle llt log log10 log_gamma logical maskl maskr matmul max max0 max1 maxexponent maxloc maxval merge
		merge_bits min min0 min1 minexponent minloc minval mod modulo nearest new_line nint norm2 not null
		num_images pack parity popcnt poppar precision present product radix range real repeat reshape rrspacing
		same_type_as scale scan selected_char_kind selected_int_kind selected_real_kind set_exponent shape shifta
		shiftl shiftr sign sin sinh size sngl spacing spread sqrt storage_size sum tan tanh this_image tiny trailz
		transfer transpose trim ubound ucobound unpack verify`),
	subroutines: strings.Fields(`
		atomic_define atomic_ref cpu_time date_and_time execute_command_line get_command get_command_argument
		get_environment_variable move_alloc mvbits random_number random_seed system_clock`),
}

// laterIntrinsics depend on -std and on gfortran's version, so they give way to a procedure that is known to exist.
var laterIntrinsics = catalogue{
	functions: strings.Fields(`
		acosd acospi asind asinpi atan2d atan2pi atand atanpi cosd coshape cospi failed_images get_team image_status
		out_of_range rank reduce selected_logical_kind selected_unsigned_kind sind sinpi stopped_images tand tanpi
		team_number uint umaskl umaskr`),
	subroutines: strings.Fields(`
		atomic_add atomic_and atomic_cas atomic_fetch_add atomic_fetch_and atomic_fetch_or atomic_fetch_xor
		atomic_or atomic_xor co_broadcast co_max co_min co_reduce co_sum event_query random_init split tokenize`),
}

var gnuIntrinsics = catalogue{
	functions: strings.Fields(`
		%loc %ref %val
		access algama and besj0 besj1 besjn besy0 besy1 besyn ccotan cdabs cdcos cdexp cdlog cdsin cdsqrt chdir
		chmod complex cotan cotand ctime dacosd dacosh dasind dasinh datan2d datand datanh dbesj0 dbesj1 dbesjn
		dbesy0 dbesy1 dbesyn dcmplx dconjg dcosd dcotan dcotand derf derfc dfloat dgamma dimag dlgama dreal dsind
		dtand dtime etime fdate fget fgetc fnum fput fputc fstat ftell getcwd getgid getpid getuid hostnm iargc
		ierrno imag imagpart int2 int8 irand isatty isnan kill lgamma link lnblnk loc long lshift lstat malloc
		mclock mclock8 or ran rand realpart rename rshift secnds second short signal sizeof stat symlnk system time
		time8 ttynam umask unlink xor zabs zcos zcotan zexp zlog zsin zsqrt`),
	subroutines: strings.Fields(`
		abort alarm backtrace chdir chmod ctime dtime etime exit fdate fget fgetc flush fput fputc free fseek fstat
		ftell gerror getarg getcwd getenv getlog gmtime hostnm idate itime kill link lstat ltime perror rename
		second signal sleep srand stat symlnk system ttynam umask unlink`),
}

var decIntrinsics = catalogue{
	functions: strings.Fields(`
		babs bbclr bbits bbset bbtest biand bieor bior bitest bjtest bktest bmod bnot bshft bshftc floati floatj
		floatk iiabs iiand iibclr iibits iibset iieor iior iishft iishftc imod inot jiabs jiand jibclr jibits jibset
		jieor jior jishft jishftc jmod jnot kiabs kiand kibclr kibits kibset kieor kior kishft kishftc kmod knot`),
	subroutines: strings.Fields(`
		bmvbits imvbits jmvbits kmvbits`),
}
