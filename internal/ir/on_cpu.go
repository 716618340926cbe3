package ir

import (
	"gangway/internal/device"
	"gangway/internal/target/prim"
)

// OnCPU gives the test that device code is running on one of the CPU devices, where it can call the host's functions.
func OnCPU() Expr {
	holds := Number(0, Int)
	for _, t := range device.CPUTypes() {
		holds = Logical(Or, holds, Invoke(prim.OnDevice, Int, Number(int64(t), Int)))
	}
	return holds
}
