package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"strata/pipeline"
)

func init() { commands = append(commands, newGraphCommand) }

// runnerGCPercent puts the first collection at 16 MB, which the runner seldom reaches.
const runnerGCPercent = 400

var depths = []string{"auto", "quick", "standard", "deep"}

func newGraphCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "graph [REPO]",
		Short: "Build the knowledge graph of a folder or a git URL",
		Long: `Build the knowledge graph of a folder or a git URL.

The artifacts go to REPO/.strata. The document goes into REPO's
.repo-decompose-context.json if there is one, and otherwise to
REPO/.knowledge-graph.json. For a URL, the current folder takes REPO's place.

Without REPO, a context file in the current folder names the repository, or
else the current folder is taken. Only what has changed is built again.`,
		Example: `  strata graph
  strata graph ~/src/app --depth deep --exclude 'docs/,!vendor/'
  strata graph https://github.com/go-git/go-git --out go-git-graph
  strata graph --watch`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	var options pipeline.Options
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&options.Depth, "depth", "auto", "the `LEVEL` of the document: quick, standard, deep, or auto to go by the number of source files")
	out := flags.String("out", "", "write everything to `DIR`, and nothing to REPO or the registry")
	flags.StringArrayVar(&options.Exclude, "exclude", nil, "comma-separated gitignore `PATTERNS`; a leading ! takes files back")
	flags.IntVar(&options.ModuleDepth, "module-depth", 0, "make a module of each folder `N` levels down")
	flags.StringVar(&options.Narrative, "narrative", "", "take the name, description, languages and frameworks from a JSON `FILE`")
	flags.BoolVar(&options.Embeddings, "embeddings", false, "also embed the symbols, so that a query finds them by meaning; downloads the model once")
	flags.StringVar(&options.Model, "embedding-model", "", "embed with this `MODEL`, a folder or a hub id (default "+pipeline.DefaultModel+")")
	flags.BoolVar(&options.NoCache, "no-cache", false, "reuse nothing from earlier builds")
	watch := flags.Bool("watch", false, "keep running, and build again after each change")
	addEffortFlags(command, &options)
	// These fail only for a flag that is not declared.
	_ = command.MarkFlagDirname("out")
	_ = command.RegisterFlagCompletionFunc("depth", cobra.FixedCompletions(depths, cobra.ShellCompDirectiveNoFileComp))

	command.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case !slices.Contains(depths, options.Depth):
			return usageError(fmt.Sprintf("--depth is auto, quick, standard or deep, not %q", options.Depth))
		case flags.Changed("module-depth") && options.ModuleDepth < 1:
			return usageError("--module-depth must be 1 or more")
		case flags.Changed("out") && *out == "":
			return usageError("--out needs a folder")
		case flags.Changed("embedding-model") && options.Model == "":
			return usageError("--embedding-model needs a folder or a hub id")
		}
		if !flags.Changed("embeddings") {
			options.Embeddings = options.Model != ""
		}
		return runGraph(command, append(args, "")[0], *out, *watch, options)
	}
	return command
}

func runGraph(command *cobra.Command, repo, out string, watch bool, options pipeline.Options) error {
	defer debug.SetGCPercent(debug.SetGCPercent(runnerGCPercent))
	ctx, stop := interruptible(command)
	defer stop()
	target, err := pipeline.Locate(ctx, repo, out)
	if err != nil {
		return err
	}
	status := showProgress(command.ErrOrStderr(), &options)
	defer status.clear()
	if !watch {
		result, err := pipeline.Graph(ctx, target, options)
		status.clear()
		if err == nil {
			printResult(command, target, result)
		}
		return err
	}
	if target.URL != "" {
		return usageError("--watch needs a folder, not a URL")
	}
	return pipeline.Watch(ctx, target, options, func(result *pipeline.Result, err error) {
		status.clear()
		if err != nil {
			status.say(err.Error())
		} else {
			printResult(command, target, result)
		}
		status.say("Watching for changes; press Ctrl-C to stop")
	})
}

// addEffortFlags declares the flags that change how a build runs and not what it makes.
func addEffortFlags(command *cobra.Command, options *pipeline.Options) {
	command.Flags().FuncP("jobs", "j", "use `N` cores (default: all)", func(text string) (err error) {
		if options.Jobs, err = strconv.Atoi(text); err != nil || options.Jobs < 1 {
			return usageError("it must be a number, 1 or more")
		}
		return nil
	})
	command.Flags().Func("timeout", "give up after this `TIME`, such as 90 (seconds) or 10m (default: 120 s, more for a large repository)", func(text string) (err error) {
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			text += "s"
		}
		if options.Timeout, err = time.ParseDuration(text); err != nil || options.Timeout <= 0 {
			return usageError("it must be a time above zero, such as 90s or 10m")
		}
		return nil
	})
}
