package pipeline

import "syscall"

// dieWithParent ends a stage when the runner is killed outright and cannot do so itself.
func dieWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
