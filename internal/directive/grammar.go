// Package directive holds the grammar and clause rules of OpenACC, for every base language.
//
// It leaves expressions and variables as spans of tokens, for the front end to parse in scope.
package directive

import "slices"

// Kind is a directive's name.
type Kind string

// The directives of OpenACC 3.3.
const (
	Parallel     Kind = "parallel"
	Serial       Kind = "serial"
	Kernels      Kind = "kernels"
	ParallelLoop Kind = "parallel loop"
	SerialLoop   Kind = "serial loop"
	KernelsLoop  Kind = "kernels loop"
	Loop         Kind = "loop"
	Data         Kind = "data"
	EnterData    Kind = "enter data"
	ExitData     Kind = "exit data"
	HostData     Kind = "host_data"
	Update       Kind = "update"
	Wait         Kind = "wait"
	Cache        Kind = "cache"
	Atomic       Kind = "atomic"
	Declare      Kind = "declare"
	Routine      Kind = "routine"
	Init         Kind = "init"
	Shutdown     Kind = "shutdown"
	Set          Kind = "set"
)

// The Omni compiler's directives for PEZY-SC.
const (
	Sync         Kind = "sync"
	Flush        Kind = "flush"
	Yield        Kind = "yield"
	ChangeThread Kind = "chgthread"
)

// Name is a clause's name, in its current spelling.
type Name string

// The clauses.
const (
	Async          Name = "async"
	Attach         Name = "attach"
	Auto           Name = "auto"
	Bind           Name = "bind"
	Capture        Name = "capture"
	Collapse       Name = "collapse"
	Copy           Name = "copy"
	CopyIn         Name = "copyin"
	CopyOut        Name = "copyout"
	Create         Name = "create"
	Default        Name = "default"
	DefaultAsync   Name = "default_async"
	Delete         Name = "delete"
	Detach         Name = "detach"
	Device         Name = "device"
	DeviceNum      Name = "device_num"
	DevicePtr      Name = "deviceptr"
	DeviceResident Name = "device_resident"
	DeviceType     Name = "device_type"
	Finalize       Name = "finalize"
	FirstPrivate   Name = "firstprivate"
	Gang           Name = "gang"
	Host           Name = "host"
	If             Name = "if"
	IfPresent      Name = "if_present"
	Independent    Name = "independent"
	Link           Name = "link"
	NoCreate       Name = "no_create"
	NoHost         Name = "nohost"
	NumGangs       Name = "num_gangs"
	NumWorkers     Name = "num_workers"
	Present        Name = "present"
	Private        Name = "private"
	Read           Name = "read"
	Reduction      Name = "reduction"
	Self           Name = "self"
	Seq            Name = "seq"
	Tile           Name = "tile"
	UpdateForm     Name = "update"
	UseDevice      Name = "use_device"
	Vector         Name = "vector"
	VectorLength   Name = "vector_length"
	WaitClause     Name = "wait"
	Worker         Name = "worker"
	Write          Name = "write"
)

// form is the shape of what stands in a clause's parentheses.
type form int

const (
	noArguments   form = iota
	expressions        // [keyword:] expr, ...
	variables          // [modifier, ...:] var, ...
	reductionList      // operator: var, ...
	waitList           // [devnum: expr :] [queues:] expr, ...
	names              // name, ...
)

type clauseRule struct {
	form     form
	optional bool     // the parentheses may be left out
	most     int      // arguments; 0 is any number
	repeats  bool     // the clause may appear more than once
	keywords []string // its modifiers, the keywords of its arguments, or the only names allowed
	aliases  []string
}

func variableList(keywords []string, aliases ...string) clauseRule {
	return clauseRule{form: variables, repeats: true, keywords: keywords, aliases: aliases}
}

var (
	oneExpression = clauseRule{form: expressions, most: 1}
	anyVariables  = variableList(nil)
)

var clauseRules = map[Name]clauseRule{
	Async:          {form: expressions, optional: true, most: 1},
	Attach:         anyVariables,
	Auto:           {},
	Bind:           {form: names, most: 1},
	Capture:        {},
	Collapse:       {form: expressions, most: 1, keywords: []string{"force"}},
	Copy:           variableList([]string{"always", "alwaysin", "alwaysout", "capture"}, "pcopy", "present_or_copy"),
	CopyIn:         variableList([]string{"readonly", "always", "alwaysin", "capture"}, "pcopyin", "present_or_copyin"),
	CopyOut:        variableList([]string{"zero", "always", "alwaysout", "capture"}, "pcopyout", "present_or_copyout"),
	Create:         variableList([]string{"zero", "capture"}, "pcreate", "present_or_create"),
	Default:        {form: names, most: 1, keywords: []string{"none", "present"}},
	DefaultAsync:   oneExpression,
	Delete:         anyVariables,
	Detach:         anyVariables,
	Device:         anyVariables,
	DeviceNum:      oneExpression,
	DevicePtr:      anyVariables,
	DeviceResident: anyVariables,
	DeviceType:     {form: names, repeats: true, aliases: []string{"dtype"}},
	Finalize:       {},
	FirstPrivate:   anyVariables,
	Gang:           {form: expressions, optional: true, most: 3, keywords: []string{"num", "dim", "static"}},
	Host:           anyVariables,
	If:             oneExpression,
	IfPresent:      {},
	Independent:    {},
	Link:           anyVariables,
	NoCreate:       anyVariables,
	NoHost:         {},
	NumGangs:       {form: expressions, most: 3},
	NumWorkers:     oneExpression,
	Present:        anyVariables,
	Private:        anyVariables,
	Read:           {},
	Reduction:      {form: reductionList, repeats: true},
	Self:           {form: expressions, optional: true, most: 1},
	Seq:            {},
	Tile:           {form: expressions},
	UpdateForm:     {},
	UseDevice:      anyVariables,
	Vector:         {form: expressions, optional: true, most: 1, keywords: []string{"length"}},
	VectorLength:   oneExpression,
	WaitClause:     {form: waitList, optional: true, repeats: true},
	Worker:         {form: expressions, optional: true, most: 1, keywords: []string{"num"}},
	Write:          {},
}

var reductionOperators = []string{"+", "*", "max", "min", "&", "|", "^", "&&", "||", "-", ".eqv.", ".neqv."}

type directiveRule struct {
	argument  *clauseRule // of parentheses straight after the name
	clauses   []Name
	perDevice []Name   // the clauses that may follow device_type; nil if it only lists devices
	needsOne  []Name   // at least one of these must appear
	exclusive [][]Name // at most one of each list may appear
}

var (
	dataClauses    = []Name{Copy, CopyIn, CopyOut, Create, NoCreate, Present, DevicePtr, Attach, Default}
	queueClauses   = []Name{Async, WaitClause}
	shapeClauses   = []Name{NumGangs, NumWorkers, VectorLength}
	privateClauses = []Name{Private, FirstPrivate, Reduction}
	computeClauses = slices.Concat(dataClauses, queueClauses, []Name{DeviceType, If, Self})
	levelClauses   = []Name{Gang, Worker, Vector, Seq}
	scheduleNames  = slices.Concat(levelClauses, []Name{Collapse, Independent, Auto, Tile})
	declareClauses = []Name{Copy, CopyIn, CopyOut, Create, Present, DevicePtr, DeviceResident, Link}
	atomicForms    = []Name{Read, Write, UpdateForm, Capture}

	parallelRule = directiveRule{clauses: slices.Concat(computeClauses, shapeClauses, privateClauses), perDevice: slices.Concat(queueClauses, shapeClauses)}
	serialRule   = directiveRule{clauses: slices.Concat(computeClauses, privateClauses), perDevice: queueClauses}
	kernelsRule  = directiveRule{clauses: slices.Concat(computeClauses, shapeClauses), perDevice: parallelRule.perDevice}
	loopRule     = directiveRule{
		clauses:   slices.Concat(scheduleNames, []Name{DeviceType, Private, Reduction}),
		perDevice: scheduleNames,
		exclusive: [][]Name{{Seq, Independent, Auto}, {Seq, Gang}, {Seq, Worker}, {Seq, Vector}},
	}
	deviceRule = directiveRule{clauses: []Name{DeviceType, DeviceNum, If}}
	levelRule  = directiveRule{argument: &clauseRule{form: expressions, optional: true, most: 1}}
)

func withLoop(compute directiveRule) directiveRule {
	return directiveRule{
		clauses:   slices.Concat(compute.clauses, loopRule.clauses),
		perDevice: slices.Concat(compute.perDevice, loopRule.perDevice),
		exclusive: loopRule.exclusive,
	}
}

var directiveRules = map[Kind]directiveRule{
	Parallel:     parallelRule,
	Serial:       serialRule,
	Kernels:      kernelsRule,
	ParallelLoop: withLoop(parallelRule),
	SerialLoop:   withLoop(serialRule),
	KernelsLoop:  withLoop(kernelsRule),
	Loop:         loopRule,
	Data:         {clauses: slices.Concat(dataClauses, queueClauses, []Name{DeviceType, If}), perDevice: queueClauses, needsOne: dataClauses},
	EnterData:    {clauses: []Name{If, Async, WaitClause, CopyIn, Create, Attach}, needsOne: []Name{CopyIn, Create, Attach}},
	ExitData:     {clauses: []Name{If, Async, WaitClause, CopyOut, Delete, Detach, Finalize}, needsOne: []Name{CopyOut, Delete, Detach}},
	HostData:     {clauses: []Name{UseDevice, If, IfPresent}, needsOne: []Name{UseDevice}},
	Update:       {clauses: []Name{Async, WaitClause, DeviceType, If, IfPresent, Self, Host, Device}, perDevice: queueClauses, needsOne: []Name{Self, Host, Device}},
	Wait:         {argument: &clauseRule{form: waitList, optional: true}, clauses: []Name{Async, If}},
	Cache:        {argument: &clauseRule{form: variables, keywords: []string{"readonly"}}},
	Atomic:       {clauses: slices.Concat(atomicForms, []Name{If}), exclusive: [][]Name{atomicForms}},
	Declare:      {clauses: declareClauses, needsOne: declareClauses},
	Routine: {
		argument:  &clauseRule{form: names, optional: true, most: 1},
		clauses:   slices.Concat(levelClauses, []Name{Bind, DeviceType, NoHost}),
		perDevice: slices.Concat(levelClauses, []Name{Bind}),
		exclusive: [][]Name{levelClauses},
	},
	Init:     deviceRule,
	Shutdown: deviceRule,
	Set:      {clauses: []Name{DefaultAsync, DeviceNum, DeviceType, If}, needsOne: []Name{DefaultAsync, DeviceNum, DeviceType}},

	Sync:         levelRule,
	Flush:        levelRule,
	Yield:        {},
	ChangeThread: {},
}

// Construct gives the compute construct that k is or begins with, and otherwise "".
func (k Kind) Construct() Kind {
	switch k {
	case Parallel, ParallelLoop:
		return Parallel
	case Serial, SerialLoop:
		return Serial
	case Kernels, KernelsLoop:
		return Kernels
	}
	return ""
}

// HasLoop reports whether k is the loop directive, or a combination with it.
func (k Kind) HasLoop() bool { return k == Loop || k.Construct() != "" && k.Construct() != k }

// Paces reports whether k is one of the directives for PEZY-SC.
func (k Kind) Paces() bool { return k == Sync || k == Flush || k == Yield || k == ChangeThread }
