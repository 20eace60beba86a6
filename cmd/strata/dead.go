package main

import (
	"strings"

	"github.com/spf13/cobra"

	"strata/internal/query"
)

func init() { commands = append(commands, newDeadCommand) }

func newDeadCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "dead [PATH]",
		Short:   "List the code that nothing can reach",
		Long:    "List the code that nothing can reach, in the whole repository or in one file or folder of it.",
		Example: "  strata dead\n  strata dead internal/store --all --json",
		Args:    cobra.MaximumNArgs(1),
	}
	q := newQuestion(command, asText, asJSON).paged(fittedLimit)
	q.flagOf["path"] = "PATH"
	command.RunE = func(command *cobra.Command, args []string) error {
		return q.answer(func(engine *query.Engine) (query.Result, error) {
			return engine.Dead(command.Context(), query.DeadRequest{Path: strings.Join(args, ""), Page: q.page})
		})
	}
	return command
}
