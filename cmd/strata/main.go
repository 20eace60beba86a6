// Command strata builds a knowledge graph of a repository and answers questions about it.
//
// Each command is one file that adds itself to commands. They parse arguments
// and print; the work is done by the packages and stages that they call.
package main

import (
	"context"
	"os"
)

func main() {
	os.Exit(execute(context.Background(), newRootCommand(), os.Args[1:]))
}
