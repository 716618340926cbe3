package device

import "strings"

// pezyLanes is the threads of a processing element, which is a gang.
const pezyLanes = 8

// PEZYSC stands for every PEZY-SC processor.
var PEZYSC = Model{"PEZYSC", PEZY, Limits{Gangs: 8192, Workers: 1, Lanes: pezyLanes}}

// NamesPEZY reports whether a name is "PEZYSC" or "PEZY-SC", in any letter case.
func NamesPEZY(name string) bool {
	return strings.EqualFold(name, PEZYSC.Name) || strings.EqualFold(name, "PEZY-SC")
}

// Chips gives, by the SDK's name, each PEZY-SC processor's number in a gw_image: ten times its
// generation, and one more for an "s".
var Chips = map[string]int{"sc1-64": 10, "sc2": 20, "sc3": 30, "sc3s": 31, "sc4s": 41}
