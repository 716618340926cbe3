package gpu

import "gangway/internal/ir"

func (r *region) useSharedMemory(*spread, func(ir.Expr) bool) {}
