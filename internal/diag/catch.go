package diag

// Catch runs a rule that gives up by panicking with a *Failure, and returns that, or nil. Any other panic goes on.
func Catch[Failure any](rule func()) (failed *Failure) {
	defer func() {
		cause := recover()
		failed, _ = cause.(*Failure)
		if failed == nil && cause != nil {
			panic(cause)
		}
	}()
	rule()
	return nil
}
