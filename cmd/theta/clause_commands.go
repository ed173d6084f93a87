package main

import "github.com/spf13/cobra"

func clauseCommands(*app) []*cobra.Command { return nil }

func exportTPTPCommand(*app) *cobra.Command { return &cobra.Command{Use: "tptp"} }
