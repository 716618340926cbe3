package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"gangway/internal/driver"
)

// A deviceType is one line of the runtime's probe, and one element of the JSON output.
type deviceType struct {
	Name      string   `json:"name"`
	Number    int      `json:"number"`
	Available bool     `json:"available"`
	Reason    string   `json:"reason,omitempty"`
	Devices   []string `json:"devices"`
}

func devicesCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "devices",
		Short: "List every device type with its number and its devices, or why it has none",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			listing, err := driver.ProbeDevices(cmd.Context())
			if err != nil {
				return err
			}
			types, err := parseDevices(listing)
			if err != nil {
				return err
			}
			if !asJSON {
				return printDevices(cmd.OutOrStdout(), types)
			}
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetIndent("", "  ")
			return encoder.Encode(types)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

// parseDevices reads lines of fields between tabs: name, number, reason for absence, and each device's name.
func parseDevices(listing string) ([]deviceType, error) {
	var types []deviceType
	for line := range strings.Lines(listing) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if len(fields) < 3 {
			return nil, fmt.Errorf("the device probe printed %q, which has too few fields", line)
		}
		number, err := strconv.Atoi(fields[1])
		if err != nil {
			return nil, fmt.Errorf("the device probe printed %q: %w", line, err)
		}
		types = append(types, deviceType{
			Name: fields[0], Number: number, Available: fields[2] == "", Reason: fields[2], Devices: fields[3:],
		})
	}
	return types, nil
}

func printDevices(w io.Writer, types []deviceType) error {
	var table strings.Builder
	row := func(name, number, text string) { fmt.Fprintf(&table, "%-10s%-8s%s\n", name, number, text) }
	row("TYPE", "NUMBER", "DEVICES")
	for _, t := range types {
		name, number := t.Name, strconv.Itoa(t.Number)
		if !t.Available {
			row(name, number, "none: "+t.Reason)
		}
		for i, device := range t.Devices {
			row(name, number, fmt.Sprintf("%d: %s", i, device))
			name, number = "", ""
		}
	}
	_, err := io.WriteString(w, table.String())
	return err
}
