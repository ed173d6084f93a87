//go:build unix

package sat

import (
	"os/exec"
	"syscall"
)

// runWithChildren runs cmd in a process group of its own and then ends the group, because a
// parallel solver is often a script that starts the workers.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // fails if the group is already empty
	return err
}
