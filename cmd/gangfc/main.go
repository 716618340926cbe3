// Gangfc stands in for gfortran, with OpenACC on.
package main

import (
	"context"
	"os"

	"gangway/internal/driver"
	"gangway/internal/driver/process"
)

func main() {
	os.Exit(process.Main("gangfc", func(ctx context.Context) error { return driver.FC(ctx, os.Args[1:]) }))
}
