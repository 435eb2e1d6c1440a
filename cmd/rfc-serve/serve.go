package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/serve/httpserver"
	"rfcpipe/internal/serve/mcpserver"
	"rfcpipe/internal/serve/ondemand"
	"rfcpipe/internal/serve/reader"
)

func serveFlags() []cli.Flag {
	return []cli.Flag{
		command.DBFlag(),
		&cli.StringFlag{Name: "http", Usage: "serve MCP, the API and the reader on `ADDR`: 8080 for this machine, 0.0.0.0:8080 for the network", DefaultText: "$PORT"},
		&cli.BoolFlag{Name: "stdio", Usage: "serve MCP on standard input and output even if PORT is set", DisableDefaultText: true},
		&cli.StringFlag{Name: "token", EnvVars: []string{"RFCPIPE_TOKEN"}, Usage: "over HTTP, require this bearer `TOKEN`", DefaultText: "none"},
		&cli.StringSliceFlag{Name: "allow-host", EnvVars: []string{"RFCPIPE_ALLOW_HOST"}, Usage: "over HTTP, accept this `NAME` in Host and Origin, as a reverse proxy needs"},
		&cli.StringFlag{Name: "request-log", EnvVars: []string{"RFCPIPE_REQUEST_LOG"}, Value: "json", Usage: "over HTTP, log each request to standard error as `FORMAT`: json, text or none"},
		&cli.BoolFlag{Name: "auto-build", EnvVars: []string{"RFCPIPE_AUTO_BUILD"}, DisableDefaultText: true,
			Usage: "without a library, build the catalog in the background and fetch each RFC when it is read"},
	}
}

// openShelf returns the shelf of the library or pack that --db names, and its supplier.
func openShelf(c *cli.Context) (*shelf.Shelf, *ondemand.Supplier, error) {
	path, err := pack.Library(c.Context, c.String("db"))
	if err != nil {
		return nil, nil, err
	}
	supplier := ondemand.New(path)
	return shelf.NewSupplied(path, supplier), supplier, nil
}

func serve(c *cli.Context) error {
	if c.Bool("stdio") && c.IsSet("http") {
		return command.Usage(c, "--stdio and --http exclude each other")
	}
	s, supplier, err := openShelf(c)
	if err != nil {
		return err
	}
	defer s.Close()
	s.Pin()
	ctx, cancel := context.WithCancel(c.Context)
	if c.Bool("auto-build") {
		defer supplier.BuildCatalog(ctx)()
	} else if _, _, err := s.Status(ctx); err != nil {
		progress.From(ctx).Warnf("%v; the tools will say what to do", err)
	}
	defer cancel()
	port := os.Getenv("PORT")
	portAsksForHTTP := port != "" && !c.Bool("stdio")
	if c.IsSet("http") || portAsksForHTTP {
		return serveHTTP(c, s, cmp.Or(c.String("http"), port))
	}
	if err := mcpserver.ServeStdio(ctx, s, os.Stdin, os.Stdout); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func serveHTTP(c *cli.Context, s *shelf.Shelf, address string) error {
	signal.Ignore(syscall.SIGPIPE) // or a reader of the log that leaves would end the server
	stderr := httpserver.NewLogWriter(os.Stderr)
	defer stderr.Close()
	opt := httpserver.Options{Token: strings.TrimSpace(c.String("token")), Hosts: c.StringSlice("allow-host")}
	switch format := strings.ToLower(strings.TrimSpace(c.String("request-log"))); format {
	case "json", "":
		opt.Log = slog.New(slog.NewJSONHandler(stderr, nil))
	case "text":
		opt.Log = slog.New(slog.NewTextHandler(stderr, nil))
	case "none":
	default:
		return command.Usage(c, "--request-log takes json, text or none, not %q", format)
	}
	listener, err := httpserver.Listen(address)
	if err != nil {
		return err
	}
	progress.From(c.Context).Printf("listening on http://%s (the reader; MCP at /mcp, the API at /api/v1/)", listener.Addr())
	ctx := progress.With(c.Context, progress.NewLog(stderr, c.App.Name))
	return httpserver.Serve(ctx, listener, httpserver.Handler(s, reader.New(s), opt))
}
