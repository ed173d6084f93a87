// Theta computes the dimension and the Θk normal form of Boolean queries over monotone predicates,
// their borders on data, and least generalizations under relative implication.
//
// Run "theta help" for its commands.
package main

import (
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func main() { os.Exit(int(execute(os.Args[1:]))) }

func execute(args []string) exitCode {
	a := newApp()
	root := rootCommand(a)
	root.SetArgs(args)
	refuseUnknownTopics(root)
	return a.finish(root.Execute())
}

func rootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "theta",
		Short: "Dimension, Θk normal form and borders of inductive queries; least generalization of clauses",
		Long: `theta answers questions about inductive queries and about clauses, exactly and with evidence.

Exit status: 0 answered, or the claim holds; 1 the claim does not hold, or no such object exists;
2 bad input or usage; 3 undecided within the limits. A file name of - is standard input.`,
		Example: `  theta dim -e 'm1 | m2 & !m3'
  theta lgri --bk background.pl examples.pl`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	a.addGlobalFlags(root)
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Queries:", append(queryCommands(a), miningCommands(a)...)},
		{"Clauses:", clauseCommands(a)},
		{"Evidence:", []*cobra.Command{verifyCommand(a), exportCommand(a), importCommand(a)}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

// refuseUnknownTopics mends cobra's own commands, which answer an unknown word with help and exit code 0.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Args = func(_ *cobra.Command, topic []string) error {
				found, rest, err := root.Find(topic)
				if err != nil {
					return err
				}
				return cobra.NoArgs(found, rest)
			}
		case "completion":
			// Cobra checks the arguments only of a command that can run.
			command.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

// version is the module version that the Go tool recorded: a tag, or a date and a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
