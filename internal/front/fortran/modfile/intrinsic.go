package modfile

import (
	"runtime"
	"strconv"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// Intrinsic gives the intrinsic module of a name as gfortran has it on 64-bit Linux, or nil if there is
// none. Its procedures have only a name, and the Intrinsic attribute.
func Intrinsic(name string) *Module {
	m := newModule(name)
	switch name {
	case "iso_c_binding":
		m.addCBinding()
	case "iso_fortran_env":
		m.addEnvironment()
	case "ieee_exceptions":
		m.addExceptions()
	case "ieee_arithmetic":
		m = Intrinsic("ieee_exceptions")
		m.Name = name
		m.addArithmetic()
	case "ieee_features":
		m.addEnumeration("ieee_features_type", `ieee_datatype ieee_denormal,ieee_subnormal ieee_divide ieee_halting
			ieee_inexact_flag ieee_inf ieee_invalid_flag ieee_nan ieee_rounding ieee_sqrt ieee_underflow_flag`)
	default:
		return nil
	}
	return m
}

// realKinds gives the kinds of real. The third is that of C's long double.
func realKinds() []int {
	if runtime.GOARCH == "amd64" {
		return []int{4, 8, 10, 16}
	}
	return []int{4, 8, 16}
}

func (m *Module) addCBinding() {
	m.addIntegers(1, "c_signed_char c_int8_t c_int_least8_t c_int_fast8_t c_bool c_char")
	m.addIntegers(2, "c_short c_int16_t c_int_least16_t")
	m.addIntegers(4, "c_int c_int32_t c_int_least32_t c_float c_float_complex")
	m.addIntegers(8, `c_long c_long_long c_size_t c_ptrdiff_t c_intptr_t c_intmax_t c_int64_t c_int_least64_t
		c_int_fast16_t c_int_fast32_t c_int_fast64_t c_double c_double_complex`)
	m.addIntegers(16, "c_int128_t c_int_least128_t c_int_fast128_t c_float128 c_float128_complex")
	m.addIntegers(realKinds()[2], "c_long_double c_long_double_complex")
	for name, text := range map[string]string{
		"c_null_char": "\x00", "c_alert": "\a", "c_backspace": "\b", "c_form_feed": "\f", "c_new_line": "\n",
		"c_carriage_return": "\r", "c_horizontal_tab": "\t", "c_vertical_tab": "\v",
	} {
		character := &syntax.TypeSpec{Base: syntax.Character, Kind: kindOf(1), Length: integer(1, 4)}
		m.addConstant(name, character, literal(syntax.Character, text, 1))
	}
	for _, pointer := range []string{"ptr", "funptr"} {
		t := m.addWrapper("c_"+pointer, "c_address", 8)
		m.addConstant("c_null_"+pointer, derivedSpec(t), wrap(t, 0, 8))
	}
	m.addProcedures("c_associated c_f_pointer c_f_procpointer c_funloc c_loc c_sizeof f_c_string")
}

func (m *Module) addEnvironment() {
	for value, names := range map[int]string{
		-2: "iostat_eor real16", -1: "iostat_end", 0: "error_unit stat_unlocked initial_team",
		1: "int8 logical8 stat_locked parent_team", 2: "int16 logical16 stat_locked_other_image current_team",
		4: "int32 logical32 real32 atomic_int_kind atomic_logical_kind", 5: "input_unit", 6: "output_unit",
		8: "int64 logical64 real64 character_storage_size file_storage_size", 16: "real128", 32: "numeric_storage_size",
		5018: "iostat_inquire_internal_unit", 6000: "stat_stopped_image", 6001: "stat_failed_image",
	} {
		m.addIntegers(value, names)
	}
	for name, kinds := range map[string][]int{
		"integer_kinds": {1, 2, 4, 8, 16}, "logical_kinds": {1, 2, 4, 8, 16}, "character_kinds": {1, 4}, "real_kinds": realKinds(),
	} {
		var items []syntax.Expr
		for _, kind := range kinds {
			items = append(items, integer(kind, 4))
		}
		m.addArray(name, defaultInteger, items)
	}
	for _, name := range []string{"event_type", "lock_type", "team_type"} {
		m.Types[name] = &syntax.DerivedType{Name: name, Module: m.Name, Unreadable: true}
	}
	m.addProcedures("compiler_options compiler_version")
}

func (m *Module) addExceptions() {
	flag := m.addWrapper("ieee_flag_type", "hidden", 4)
	var all []syntax.Expr
	names := []string{"ieee_overflow", "ieee_divide_by_zero", "ieee_invalid", "ieee_underflow", "ieee_inexact"}
	for i, bit := range []int{8, 4, 1, 16, 32} {
		all = append(all, m.addConstant(names[i], derivedSpec(flag), wrap(flag, bit, 4)).Init)
	}
	m.addArray("ieee_usual", derivedSpec(flag), all[:3])
	m.addArray("ieee_all", derivedSpec(flag), all)
	// The layout of these two depends on the processor.
	for _, name := range []string{"ieee_status_type", "ieee_modes_type"} {
		m.Types[name] = &syntax.DerivedType{Name: name, Module: m.Name, Unreadable: true}
	}
	m.addProcedures(`ieee_get_flag ieee_set_flag ieee_get_halting_mode ieee_set_halting_mode ieee_get_modes
		ieee_set_modes ieee_get_status ieee_set_status ieee_support_flag ieee_support_halting`)
}

func (m *Module) addArithmetic() {
	m.addEnumeration("ieee_class_type", `ieee_other_value ieee_signaling_nan ieee_quiet_nan ieee_negative_inf
		ieee_negative_normal ieee_negative_denormal,ieee_negative_subnormal ieee_negative_zero ieee_positive_zero
		ieee_positive_denormal,ieee_positive_subnormal ieee_positive_normal ieee_positive_inf`)
	m.addEnumeration("ieee_round_type", "ieee_other ieee_down ieee_nearest ieee_to_zero ieee_up ieee_away")
	m.addProcedures(`ieee_class ieee_copy_sign ieee_fma ieee_is_finite ieee_is_nan ieee_is_negative ieee_is_normal
		ieee_logb ieee_max_num ieee_max_num_mag ieee_min_num ieee_min_num_mag ieee_next_after ieee_rem ieee_rint
		ieee_scalb ieee_selected_real_kind ieee_signbit ieee_unordered ieee_value
		ieee_get_rounding_mode ieee_set_rounding_mode ieee_get_underflow_mode ieee_set_underflow_mode`)
	for feature := range strings.FieldsSeq("datatype denormal subnormal divide inf io nan rounding sqrt standard underflow_control") {
		m.addProcedures("ieee_support_" + feature)
	}
	for comparison := range strings.FieldsSeq("eq ne gt ge lt le") {
		m.addProcedures("ieee_quiet_" + comparison + " ieee_signaling_" + comparison)
	}
}

func integer(value, kind int) syntax.Expr { return literal(syntax.Integer, strconv.Itoa(value), kind) }

// defaultInteger follows the flags of the source that uses the module, since gfortran makes these modules anew for each.
var defaultInteger = &syntax.TypeSpec{Base: syntax.Integer}

func integerType(kind int) *syntax.TypeSpec {
	return &syntax.TypeSpec{Base: syntax.Integer, Kind: kindOf(kind)}
}

func (m *Module) addConstant(name string, t *syntax.TypeSpec, value syntax.Expr) *syntax.Entity {
	m.Entities[name] = &syntax.Entity{Name: name, Module: m.Name, Type: t, Attributes: syntax.Parameter, Init: value}
	return m.Entities[name]
}

func (m *Module) addIntegers(value int, names string) {
	for name := range strings.FieldsSeq(names) {
		m.addConstant(name, defaultInteger, integer(value, 4))
	}
}

func (m *Module) addArray(name string, t *syntax.TypeSpec, items []syntax.Expr) {
	array := m.addConstant(name, t, &syntax.Constructor{Items: items})
	array.Dims = []syntax.Bounds{{Lower: integer(1, 4), Upper: integer(len(items), 4)}}
}

func (m *Module) addProcedures(names string) {
	for name := range strings.FieldsSeq(names) {
		m.Entities[name] = &syntax.Entity{Name: name, Module: m.Name, Attributes: syntax.Intrinsic}
	}
}

// addWrapper adds a type whose one component is an integer.
func (m *Module) addWrapper(name, component string, kind int) *syntax.DerivedType {
	hidden := &syntax.Entity{Name: component, Module: m.Name, Type: integerType(kind)}
	m.Types[name] = &syntax.DerivedType{Name: name, Module: m.Name, Components: []*syntax.Entity{hidden}}
	return m.Types[name]
}

func wrap(wrapper *syntax.DerivedType, value, kind int) syntax.Expr {
	return apply(wrapper.Name, syntax.Arg{Keyword: wrapper.Components[0].Name, Value: integer(value, kind)})
}

// addEnumeration adds a wrapper, and its constants from 0 up. Commas join the names of one value.
func (m *Module) addEnumeration(name, constants string) {
	t := m.addWrapper(name, "hidden", 4)
	for value, synonyms := range strings.Fields(constants) {
		for constant := range strings.SplitSeq(synonyms, ",") {
			m.addConstant(constant, derivedSpec(t), wrap(t, value, 4))
		}
	}
}
