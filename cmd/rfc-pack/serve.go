package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/publish/app"
	"rfcpipe/internal/publish/release"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "offer a folder of packs, the app or a release on the local network",
		ArgsUsage: "[DIR]",
		Description: "Serves a front page, catalog.json, the files that it lists and the app, and nothing else in DIR\n" +
			"(by default the current folder). There is no password." + command.Examples(
			"share packs with a classroom", "rfc-pack serve packs"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "http", Value: ":8080", Usage: "listen on `ADDR`; without a host, on every network"},
		},
		Action: serve,
	}
}

func serve(c *cli.Context) error {
	if c.NArg() > 1 {
		return command.Usage(c, "serve takes one folder")
	}
	dir, address := cmp.Or(c.Args().First(), "."), c.String("http")
	if _, err := strconv.Atoi(address); err == nil {
		address = ":" + address
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		return command.Usage(c, "--http takes PORT or HOST:PORT, not %q", address)
	}
	handler, err := release.Handler(c.Context, dir)
	onlyApp := errors.Is(err, release.ErrNothing) && app.In(dir)
	if err != nil && !onlyApp {
		return err
	}
	handler = app.Handler(dir, handler)
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fault.Hint(err, "name another address with --http")
	}
	progress.From(c.Context).Printf("serving %s at %s", dir, strings.Join(urls(listener.Addr().(*net.TCPAddr)), " and "))
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return c.Context }}
	context.AfterFunc(c.Context, func() { _ = server.Close() }) // downloads can be resumed
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// urls returns what to type, here and on other machines, to reach a listener.
func urls(listening *net.TCPAddr) []string {
	if !listening.IP.IsUnspecified() {
		return []string{"http://" + listening.String() + "/"}
	}
	all := []string{fmt.Sprintf("http://localhost:%d/", listening.Port)}
	addresses, _ := net.InterfaceAddrs() // they are only a courtesy
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			all = append(all, fmt.Sprintf("http://%s:%d/", network.IP, listening.Port))
		}
	}
	return all
}
