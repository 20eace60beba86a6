package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"strata/skills"
)

func init() { commands = append(commands, newSkillsCommand) }

func newSkillsCommand() *cobra.Command {
	var force bool
	install := &cobra.Command{
		Use:     "install DIR",
		Short:   "Copy the skills to DIR/NAME/SKILL.md",
		Example: "  strata skills install .agents/skills",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			paths, err := skills.Install(args[0], force)
			for _, path := range paths {
				fmt.Fprintln(command.OutOrStdout(), printable(path))
			}
			return err
		},
	}
	install.Flags().BoolVar(&force, "force", false, "replace a skill that is there and differs")
	group := &cobra.Command{
		Use:     "skills",
		Short:   "Install the skills that teach a coding agent to use Strata",
		Example: install.Example,
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	group.AddCommand(install)
	return group
}
