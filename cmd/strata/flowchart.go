package main

import (
	"github.com/spf13/cobra"

	"strata/internal/flowchart/draw"
)

func init() { commands = append(commands, newFlowchartCommand) }

func newFlowchartCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "flowchart NODES.json",
		Short: "Draw a nodes.json file as a flowchart",
		Long:  draw.About,
		Example: `  strata flowchart nodes.json --out chart.html
  strata flowchart nodes.json --theme dark --out chart.svg`,
		Args: cobra.ExactArgs(1),
	}
	job := draw.NewJob(command.Flags())
	command.RunE = func(command *cobra.Command, args []string) error {
		return job.Run(args[0], command.InOrStdin(), command.OutOrStdout(), command.ErrOrStderr())
	}
	return command
}
