//go:build !linux

package pipeline

import "syscall"

// dieWithParent has no means here. An orphaned stage runs to its end, and its output is never used.
func dieWithParent() *syscall.SysProcAttr { return nil }
