package main

import "github.com/spf13/cobra"

func miningCommands(*app) []*cobra.Command { return nil }
