//go:build !unix

package sat

import "os/exec"

// runWithChildren runs cmd. Without process groups, a cancellation ends only the solver itself.
func runWithChildren(cmd *exec.Cmd) error { return cmd.Run() }
