package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/publish/app"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/publish/release"
)

func appCommand() *cli.Command {
	return &cli.Command{
		Name:      "app",
		Usage:     "write the offline app, which installs packs on a phone and reads them without a network",
		ArgsUsage: "--out DIR",
		Description: "Writes static files beside the packs in DIR. Any web server can offer the folder, under any path.\n" +
			"A browser installs the app only from HTTPS or localhost." + command.Examples(
			"try it at http://localhost:8080", "rfc-pack build http --out site && rfc-pack app --out site && rfc-pack serve site"),
		Flags:  []cli.Flag{outFlag()},
		Action: writeApp,
	}
}

func writeApp(c *cli.Context) error {
	if c.NArg() > 0 {
		return command.Usage(c, "app takes no argument but --out DIR; add packs to DIR with build")
	}
	dir, err := outDir(c)
	if err != nil {
		return err
	}
	engine, err := app.FindEngine(c.Context)
	if err != nil {
		return err
	}
	listing, err := app.Write(dir, engine)
	if err != nil {
		return err
	}
	log := progress.From(c.Context)
	log.Printf("wrote version %s of the app; a browser installs it from HTTPS or localhost", listing.Version)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	isPack := func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == pack.Extension }
	if !slices.ContainsFunc(entries, isPack) {
		log.Printf("it has no packs to offer yet: add one with `rfc-pack build COLLECTION --out %s`", dir)
	} else if err := release.ListPacks(c.Context, dir); err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.App.Writer, filepath.Join(dir, app.IndexName))
	return err
}
