// Command flowchart draws a nodes.json file as a self-contained HTML page.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"strata/internal/flowchart/draw"
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// run has the manners of package stage, but takes its input as an argument.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := pflag.NewFlagSet("flowchart", pflag.ContinueOnError)
	flags.SortFlags, flags.Usage = false, func() {}
	job := draw.NewJob(flags)
	err := flags.Parse(args)
	if errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintf(stdout, "Usage: flowchart NODES.json [flags]\n\n%s\n\nFlags:\n%s", draw.About, flags.FlagUsages())
		return 0
	}
	if err == nil && flags.NArg() != 1 {
		err = errors.New("give one nodes.json file")
	}
	if err != nil {
		fmt.Fprintf(stderr, "flowchart: %v; see flowchart --help\n", err)
		return 2
	}
	if err := job.Run(flags.Arg(0), stdin, stdout, stderr); err != nil {
		fmt.Fprintf(stderr, "flowchart: %v\n", err)
		return 1
	}
	return 0
}
