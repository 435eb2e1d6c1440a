// Command rfc-serve answers questions from the library: over MCP, on the command line and over HTTP.
package main

import (
	"github.com/urfave/cli/v2"

	"rfcpipe/internal/command"
)

func main() {
	command.Main(&cli.App{
		Name:      "rfc-serve",
		Usage:     "answer questions about RFCs, over MCP, on the command line or in a browser",
		UsageText: "rfc-serve [--db FILE] [--http ADDR]\nrfc-serve TOOL ARGUMENT... [--json]",
		Description: "Without a tool, serves MCP on standard input and output, or with --http serves MCP,\n" +
			"the JSON API and the reader. With one, makes that one call." + command.Examples(
			"find a passage, then read it", "rfc-serve search connection migration && rfc-serve read RFC9000§9",
			"register the server with Claude Code", "claude mcp add rfc -- rfc-serve",
			"read in a browser", "rfc-serve --http 8080"),
		Flags:    serveFlags(),
		Commands: append(toolCommands(), auditCommand(), coverageCommand(), extractCommand()),
		Action:   serve,
	})
}
