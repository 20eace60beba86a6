// Command queries times questions to a finished graph, each as a process of its own.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// gorootQuestions has every command, with the hubs, misses and dead ends that cost it most on Go's own source.
var gorootQuestions = []string{
	"overview", "dead", "cycles", "flow ssa.Value",
	"query parse http header", "query type value error string name",
	"context http.Server.Serve", "context fmt.Sprintf", "context testing.T.Errorf", "context io.Writer.Write", "context ssa.Value",
	"context String", "context ssa.String", "context Sprintff", "context http.Servr.ListenAndServ", "context rewriteAMD64.go:5000",
	"impact http.Server.Serve", "impact fmt.Sprintf", "impact testing.T.Errorf", "impact io.Writer.Write", "impact ssa.Value",
	"impact fmt.Stringer.String", "impact sync.Mutex.Lock", "impact fmt/print.go", "impact gc.Main --direction downstream",
	"trace http.Server.Serve", "trace fmt.Sprintf", "trace testing.T.Errorf", "trace io.Writer.Write --depth 4",
	"trace fmt.Sprintf --trace-usage", "trace io.Writer.Write --trace-usage",
	"path gc.Main fmt.Sprintf", "path gc.Main http.Server.Serve", "path fmt.Sprintf gc.Main", "path gc.Main testing.T.Errorf",
	"path http.Server.Serve ssa.Value.AddArg",
}

func main() {
	strata := flag.String("strata", "bin/strata", "the executable to time")
	graph := flag.String("graph", ".strata", "the folder of the graph")
	runs := flag.Int("runs", 11, "how often to ask each question")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: queries [flags] [\"impact NAME\"]...\nWithout questions it asks some about goroot.")
		flag.PrintDefaults()
	}
	flag.Parse()
	questions := flag.Args()
	if len(questions) == 0 {
		questions = gorootQuestions
	}
	fmt.Println("wall ms  CPU ms  exit  median of", max(*runs, 1))
	for _, question := range questions {
		if err := measure(*strata, *graph, question, max(*runs, 1)); err != nil {
			fmt.Fprintf(os.Stderr, "queries: %s: %v\n", question, err)
			os.Exit(1)
		}
	}
}

func measure(strata, graph, question string, runs int) error {
	var walls, cpus []time.Duration
	var code int
	for range runs {
		var answer, complaint bytes.Buffer
		command := exec.Command(strata, append(strings.Fields(question), "--graph", graph)...)
		command.Stdout, command.Stderr = &answer, &complaint
		start := time.Now()
		// An unknown name and a missing path are answers too, with exit code 1.
		if err := command.Run(); err != nil && answer.Len() == 0 {
			return errors.Join(err, errors.New(strings.TrimSpace(complaint.String())))
		}
		state := command.ProcessState
		walls, cpus, code = append(walls, time.Since(start)), append(cpus, state.UserTime()+state.SystemTime()), state.ExitCode()
	}
	fmt.Printf("%7.1f %7.1f %5d  %s\n", medianMilliseconds(walls), medianMilliseconds(cpus), code, question)
	return nil
}

func medianMilliseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}
