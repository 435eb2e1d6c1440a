//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// A contender is a command that runs only in its turns. The machine's speed drifts within
// minutes, and commands that take turns meet the same drift.
type contender struct {
	cmd  *exec.Cmd
	turn time.Duration

	output bytes.Buffer
	exited chan error // nil until it is started
	isDone bool
	ran    time.Duration
}

// takeTurns runs the contenders to their ends, one at a time.
func takeTurns(all ...*contender) error {
	defer func() {
		for _, c := range all {
			c.kill()
		}
	}()
	for slices.ContainsFunc(all, func(c *contender) bool { return !c.isDone }) {
		for _, c := range all {
			if err := c.takeTurn(); err != nil {
				return fmt.Errorf("%s: %w", c.cmd, err)
			}
		}
	}
	return nil
}

func (c *contender) takeTurn() error {
	if c.isDone {
		return nil
	}
	start := time.Now()
	defer func() { c.ran += time.Since(start) }()
	if err := c.resume(); err != nil {
		return err
	}
	select {
	case <-time.After(c.turn):
		c.signal(syscall.SIGSTOP)
		return nil
	case err := <-c.exited:
		c.isDone = true
		if err != nil {
			return fmt.Errorf("%w\n%s", err, &c.output)
		}
		return nil
	}
}

// resume starts the command if this is its first turn.
func (c *contender) resume() error {
	if c.exited != nil {
		c.signal(syscall.SIGCONT)
		return nil
	}
	c.cmd.Stdout = &c.output
	c.cmd.Stderr = &c.output
	c.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that a signal reaches its children too
	c.cmd.Cancel = func() error { return syscall.Kill(-c.cmd.Process.Pid, syscall.SIGKILL) }
	if err := c.cmd.Start(); err != nil {
		return err
	}
	c.exited = make(chan error, 1)
	go func() { c.exited <- c.cmd.Wait() }()
	return nil
}

func (c *contender) signal(signal syscall.Signal) {
	_ = syscall.Kill(-c.cmd.Process.Pid, signal) // it may have ended this moment
}

func (c *contender) kill() {
	if c.exited != nil && !c.isDone {
		c.signal(syscall.SIGKILL)
	}
}

// usage returns what a contender that is done took in its turns.
func (c *contender) usage() usage { return usageOf(c.cmd.ProcessState, c.ran) }
