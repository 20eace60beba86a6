package main

import (
	"fmt"
	"io"
	"strings"

	"strata/pipeline"
)

// statusLine is the last line of a terminal, rewritten as a build goes on.
type statusLine struct {
	w     io.Writer
	shown bool
}

// showProgress sends a build's notices to w, and its progress too if w is a terminal.
func showProgress(w io.Writer, options *pipeline.Options) *statusLine {
	status := &statusLine{w: w}
	options.Notify = status.say
	if isTerminal(w) {
		options.Progress = func(p pipeline.Progress) {
			status.shown = true
			fmt.Fprintf(w, "\r\x1b[K[%d/%d] %s", p.Done, p.Total, strings.Join(p.Running, ", "))
		}
	}
	return status
}

func (s *statusLine) say(message string) {
	s.clear()
	fmt.Fprintln(s.w, printable(message))
}

func (s *statusLine) clear() {
	if s.shown {
		fmt.Fprint(s.w, "\r\x1b[K")
		s.shown = false
	}
}
