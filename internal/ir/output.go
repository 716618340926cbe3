package ir

// Output goes through functions of the runtime, which CPU kernels call and GPU kernels replace by records in their log.
const (
	// WriteSymbol takes one piece of a Fortran output statement; see [Write].
	WriteSymbol = "__gangway_write"
	// PrintSymbol and FlushSymbol are C's fprintf and fflush, for a stream that is given by its file descriptor.
	PrintSymbol = "__gangway_fprintf"
	FlushSymbol = "__gangway_fflush"
)

// The file descriptors of C's standard streams.
const (
	StandardOutput = 1
	StandardError  = 2
)

// OutputRole is what an item is to its statement, in the order of enum gw_output_role.
type OutputRole int

// The roles.
const (
	SourceFile OutputRole = iota
	SourceLine
	ExternalUnit
	InternalUnit
	InternalLength
	ListDirected
	FormatText
	Advancing
	DECDefaults // a format may leave out its widths
	Flushes
	Stops
	IntegerDatum
	LogicalDatum
	RealDatum
	ComplexDatum // the real part; a RealDatum follows with the other
	Characters
	MoreCharacters // of the string ahead
)

// ItemForm is how an item of output is passed, in the order of enum gw_log_item.
type ItemForm int

// The forms.
const (
	IntegerForm ItemForm = iota
	RealForm
	TextForm    // bytes that are copied
	AddressForm // memory that the statement changes
)

// OutputItem is a specifier or a datum of a Fortran output statement.
type OutputItem struct {
	Role OutputRole
	Form ItemForm
	// Kind is the Fortran kind of a number.
	Kind int
	// Value is a Long, a Double or a pointer. Length counts the bytes of a TextForm.
	Value, Length Expr
}

// Tag packs all that is constant in an item.
func (item OutputItem) Tag() Expr {
	return LongConst(int64(item.Role) | int64(item.Form)<<8 | int64(item.Kind)<<16)
}

// Piece is some of the items of an output statement, which is carried out as a whole once its last piece has come.
type Piece struct {
	// Earlier is what the call for the piece ahead gave, or 0 for the first.
	Earlier Expr
	IsLast  bool
	Items   []OutputItem
}

// RuntimeCall calls a function that the preludes declare.
func RuntimeCall(origin Origin, symbol string, result Type, args ...Expr) *Call {
	signature := &Signature{Result: result}
	for _, arg := range args {
		signature.Params = append(signature.Params, arg.Type())
	}
	return &Call{Origin: origin, Func: &Func{Name: symbol, Symbol: symbol, Type: signature, Builtin: true}, Args: args}
}

// Write gives the call for a piece.
func Write(origin Origin, piece Piece) *Call {
	args := []Expr{piece.Earlier, LongConst(boolInt(piece.IsLast)), LongConst(int64(len(piece.Items)))}
	for _, item := range piece.Items {
		args = append(args, item.Tag(), item.Value)
		if item.Form == TextForm {
			args = append(args, item.Length)
		}
	}
	call := RuntimeCall(origin, WriteSymbol, Long, args...)
	call.Func.Name = "write"
	return call
}

// PieceOf undoes Write.
func PieceOf(call *Call) Piece {
	piece := Piece{Earlier: call.Args[0], IsLast: IsConst(call.Args[1], 1)}
	for args := call.Args[3:]; len(args) > 0; args = args[2:] {
		tag, _ := ConstOf(args[0])
		item := OutputItem{Role: OutputRole(tag & 0xff), Form: ItemForm(tag >> 8 & 0xff), Kind: int(tag >> 16)}
		item.Value = args[1]
		if item.Form == TextForm {
			item.Length = args[2]
			args = args[1:]
		}
		piece.Items = append(piece.Items, item)
	}
	return piece
}
