package main

import "github.com/spf13/cobra"

func miningCommands(a *app) []*cobra.Command {
	return []*cobra.Command{planCommand(a), drawCommand(a), mineCommand(a)}
}
