package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/library"
	"rfcpipe/internal/query/collection"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name:      "list",
		Usage:     "show the collections, or the documents of one",
		ArgsUsage: "[COLLECTION]",
		Description: "Your own collections are the JSON files in the folder collections of RFCPIPE_HOME." + command.Examples(
			"see what a collection file selects", "rfc-pack list quic.json"),
		Flags: []cli.Flag{jsonFlag(), command.DBFlag()},
		Action: func(c *cli.Context) error {
			if c.NArg() == 0 {
				return listCollections(c)
			}
			return listDocuments(c)
		},
	}
}

type listedCollection struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Documents   *int   `json:"documents"` // null without a library
}

func listCollections(c *cli.Context) error {
	log := progress.From(c.Context)
	lib, err := openLibrary(c)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !c.IsSet("db"):
		log.Printf("there is no library yet, so documents are not counted")
	case err != nil:
		return err
	default:
		defer lib.Close()
	}
	all := []listedCollection{}
	for _, name := range collection.Names() {
		if listed, err := describe(c, lib, name); err != nil {
			log.Warnf("%s", fault.Message(err))
		} else {
			all = append(all, listed)
		}
	}
	if c.Bool("json") {
		return printJSON(c, map[string]any{"collections": all})
	}
	table := newTable(c, "NAME\tDOCUMENTS\tDESCRIPTION")
	for _, l := range all {
		count := "-"
		if l.Documents != nil {
			count = strconv.Itoa(*l.Documents)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", l.Name, count, cmp.Or(l.Description, l.Title))
	}
	return table.Flush()
}

// describe counts the documents unless lib is nil.
func describe(c *cli.Context, lib *library.Library, name string) (listedCollection, error) {
	found, err := collection.Find(name)
	if err != nil {
		return listedCollection{}, err
	}
	listed := listedCollection{Name: name, Title: found.Title, Description: found.Description}
	if lib != nil {
		records, err := found.Resolve(c.Context, lib)
		if err != nil && !errors.Is(err, collection.ErrEmpty) {
			return listed, err
		}
		listed.Documents = new(len(records))
	}
	return listed, nil
}

type listedDocument struct {
	Doc         string   `json:"doc"`
	Title       string   `json:"title"`
	Date        string   `json:"date"`
	Status      string   `json:"status"`
	ObsoletedBy []string `json:"obsoleted_by"`
}

func listDocuments(c *cli.Context) error {
	found, err := collection.Find(c.Args().Slice()...)
	if err != nil {
		return err
	}
	lib, err := openLibrary(c)
	if err != nil {
		return err
	}
	defer lib.Close()
	records, err := found.Resolve(c.Context, lib)
	if err != nil {
		return err
	}
	if c.Bool("json") {
		all := make([]listedDocument, len(records))
		for i, l := range records {
			all[i] = listedDocument{l.Doc, l.Title, l.Date, l.Status, append([]string{}, l.ObsoletedBy...)}
		}
		return printJSON(c, map[string]any{"name": found.Name, "documents": all})
	}
	table := newTable(c, "DOC\tDATE\tTITLE")
	for _, l := range records {
		if len(l.ObsoletedBy) > 0 {
			l.Title += " [obsoleted by " + strings.Join(l.ObsoletedBy, ", ") + "]"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", l.Doc, l.Date, l.Title)
	}
	return table.Flush()
}

func newTable(c *cli.Context, header string) *tabwriter.Writer {
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, header)
	return table
}
