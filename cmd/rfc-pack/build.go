package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/library"
	"rfcpipe/internal/publish/export"
	"rfcpipe/internal/publish/pack"
	"rfcpipe/internal/publish/release"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/rfc/record"
)

const aboutCollections = "COLLECTION is a name that list shows, a JSON file, or documents such as 9110 and BCP14.\nThe paths written go to standard output."

func buildCommand() *cli.Command {
	return &cli.Command{
		Name:      "build",
		Usage:     "make a collection's pack: its texts and a search index in one zip file",
		ArgsUsage: "COLLECTION --out DIR",
		Description: "Writes DIR/NAME.rfcpack, and lists it in DIR/catalog.json.\n" + aboutCollections + command.Examples(
			"make a pack, then search it", "rfc-pack build dns --out packs && rfc-serve --db packs/dns.rfcpack search negative caching",
			"a pack and an e-book of your own collection", "rfc-pack build quic.json --formats epub --out packs"),
		Flags:  append(exportFlags(), switchFlag("keyword-only", "leave the vectors and the model out of the pack")),
		Action: func(c *cli.Context) error { return withCollection(c, buildPack, exportFormats) },
	}
}

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "write a collection as HTML, EPUB, a docset or ZIM",
		ArgsUsage: "COLLECTION --out DIR",
		Description: aboutCollections + command.Examples(
			"for an e-reader", "rfc-pack export essentials --formats epub --out books",
			"one RFC as web pages that link out to the RFC Editor", "rfc-pack export 9110 --formats html --external-links --out ."),
		Flags:  exportFlags("epub", "html"),
		Action: func(c *cli.Context) error { return withCollection(c, exportFormats) },
	}
}

func exportFlags(formats ...string) []cli.Flag {
	return []cli.Flag{
		outFlag(),
		&cli.StringSliceFlag{Name: "formats", Aliases: []string{"format"}, Value: cli.NewStringSlice(formats...), DefaultText: cmp.Or(strings.Join(formats, ","), "none"),
			Usage: "export in each format of `LIST`: " + strings.Join(export.Formats, ",")},
		switchFlag("fixed-layout", "export prose with its original line breaks"),
		switchFlag("external-links", "link citations of RFCs outside the collection to the RFC Editor"),
		command.DBFlag(), command.WorkersFlag(),
	}
}

// A job is a collection on its way out of a library.
type job struct {
	*collection.Collection
	lib     *library.Library
	records []record.Record
	dir     string
	formats []string
}

// withCollection checks the whole command line before it runs any of the steps.
func withCollection(c *cli.Context, steps ...func(*cli.Context, job) error) (err error) {
	var j job
	if c.NArg() == 0 {
		return command.Usage(c, "%s needs a collection, such as one of: %s", c.Command.Name, strings.Join(collection.Names(), ", "))
	}
	j.dir, err = outDir(c)
	if err != nil {
		return err
	}
	if formats := c.StringSlice("formats"); len(formats) > 0 || c.IsSet("formats") {
		j.formats, err = export.ParseFormats(strings.Join(formats, ","))
		if err != nil {
			return err
		}
	}
	j.Collection, err = collection.Find(c.Args().Slice()...)
	if err != nil {
		return err
	}
	j.lib, err = openLibrary(c)
	if err != nil {
		return err
	}
	defer j.lib.Close()
	j.records, err = j.Resolve(c.Context, j.lib)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(j.dir, 0o777); err != nil {
		return fault.Hint(err, "give --out a folder that you can write")
	}
	for _, step := range steps {
		if err := step(c, j); err != nil {
			return err
		}
	}
	return nil
}

func buildPack(c *cli.Context, j job) error {
	path, log := filepath.Join(j.dir, j.Name+pack.Extension), progress.From(c.Context)
	m, err := pack.Build(c.Context, j.lib, j.Collection, j.records, pack.Options{Path: path, KeywordOnly: c.Bool("keyword-only"), Workers: c.Int("workers")})
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	log.Printf("packed %s, %d with text, in %s", progress.Plural(len(m.Documents), "document"), len(m.Files)-1, size(info.Size()))
	if err := release.ListPacks(c.Context, j.dir); err != nil {
		log.Warnf("the pack is not listed: %v", err)
	}
	_, err = fmt.Fprintln(c.App.Writer, path)
	return err
}

func exportFormats(c *cli.Context, j job) error {
	if len(j.formats) == 0 {
		return nil
	}
	docs := make([]string, len(j.records))
	for i, rec := range j.records {
		docs[i] = rec.Doc
	}
	paths, err := export.Run(c.Context, j.lib, docs, export.Options{
		Name: j.Name, Title: j.Title, Description: j.Description, Formats: j.formats, Dir: j.dir,
		Fixed: c.Bool("fixed-layout"), ExternalLinks: c.Bool("external-links"), Workers: c.Int("workers"),
	})
	for _, path := range paths {
		fmt.Fprintln(c.App.Writer, path)
	}
	return err
}
