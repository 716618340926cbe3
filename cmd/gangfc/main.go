// Gangfc stands in for gfortran, with OpenACC on.
package main

import (
	"context"
	"os"

	"gangway/internal/driver"
)

func main() {
	os.Exit(driver.Main("gangfc", func(ctx context.Context) error { return driver.FC(ctx, os.Args[1:]) }))
}
