// Gangcc stands in for cc, with OpenACC on.
package main

import (
	"context"
	"os"

	"gangway/internal/driver"
	"gangway/internal/driver/process"
)

func main() {
	os.Exit(process.Main("gangcc", func(ctx context.Context) error { return driver.CC(ctx, os.Args[1:]) }))
}
