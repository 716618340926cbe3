// Gangway runs OpenACC programs, lists devices, and shows the code that it generates.
package main

import (
	"context"
	"os"

	"gangway/internal/cli"
	"gangway/internal/driver/process"
)

func main() {
	os.Exit(process.Main("gangway", func(ctx context.Context) error { return cli.Execute(ctx, os.Args[1:]) }))
}
