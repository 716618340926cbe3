package ir

// InlinedBlocks lists the outermost blocks in some code that stand for calls.
func InlinedBlocks(code Stmt) (blocks []*Block) {
	Walk(code, func(s Stmt) bool {
		block, ok := s.(*Block)
		if ok && block.Inlined {
			blocks = append(blocks, block)
			return false
		}
		return true
	})
	return blocks
}

// DeclaredByInlined collects the variables of those blocks.
func DeclaredByInlined(code Stmt) *VarSet {
	declared := &VarSet{}
	for _, block := range InlinedBlocks(code) {
		declared.Add(Declared(block).List...)
	}
	return declared
}
