package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/command"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/publish/release"
	"rfcpipe/internal/remote/upstream"
)

func publishCommand() *cli.Command {
	return &cli.Command{
		Name:      "publish",
		Usage:     "write the library, a seed for other builds and a Parquet data set as a static site",
		ArgsUsage: "--out DIR",
		Description: "Also writes an update from the release that is in the folder, for subscribers. Writes\n" +
			"catalog.json last, keeps the release before whole, and removes older ones." + command.Examples(
			"publish to a web server's folder", "rfc-pack publish --out /var/www/rfc"),
		Flags: []cli.Flag{
			outFlag(),
			switchFlag("no-seed", "leave out the archive of the store, which only pull --seed needs"),
			switchFlag("no-dataset", "leave out the Parquet data set"),
			switchFlag("allow-shrink", "replace the folder's release even with one that has lost documents, texts, errata or relations"),
			command.DBFlag(), command.WorkersFlag(),
		},
		Action: publish,
	}
}

func publish(c *cli.Context) (err error) {
	opt := release.PublishOptions{NoSeed: c.Bool("no-seed"), NoDataset: c.Bool("no-dataset"), AllowShrink: c.Bool("allow-shrink"), Workers: c.Int("workers")}
	if c.NArg() > 0 {
		return command.Usage(c, "publish takes no argument; write --out %s", c.Args().First())
	}
	opt.Dir, err = outDir(c)
	if err != nil {
		return err
	}
	lib, err := openLibrary(c)
	if err != nil {
		return err
	}
	defer lib.Close()
	opt.Store, err = store.Open(c.Context, home.Store())
	if err != nil {
		return err
	}
	defer opt.Store.Close()
	index.LimitMemory(lib.Status.Documents, 0)
	r, written, err := release.Publish(c.Context, lib, opt)
	if err != nil {
		return err
	}
	if log := progress.From(c.Context); written {
		log.Printf("published %s in %s: %s, of which the library is %s", summary(r), opt.Dir, size(r.Bytes()), size(r.Library().Bytes))
		if n := len(r.Updates); n > 0 {
			log.Printf("the latest update for subscribers is %s", size(r.Updates[n-1].Bytes))
		}
	} else {
		log.Printf("%s is up to date: %s", opt.Dir, summary(r))
	}
	return printDigest(c, r)
}

func summary(r *release.Release) string {
	text := progress.Plural(r.Counts.Documents, "document")
	if r.Snapshot.Newest != "" {
		text += " up to " + r.Snapshot.Newest
	}
	return text
}

func printDigest(c *cli.Context, r *release.Release) error {
	_, err := fmt.Fprintln(c.App.Writer, r.Digest)
	return err
}

func pullCommand() *cli.Command {
	return &cli.Command{
		Name:      "pull",
		Usage:     "install a published library",
		ArgsUsage: "URL|DIR",
		Description: "Takes only the updates since the installed library if it can, and else the whole file.\n" +
			"Resumes a download that broke off, checks the result, and only then replaces the library.\n" +
			"Does nothing if that is up to date. Prints the release's digest." + command.Examples(
			"install or update", "rfc-pack pull https://rfc.example.org/",
			"on a machine with no store, build only what is new", "rfc-pack pull --seed https://rfc.example.org/ && make",
			"take the Parquet tables", "rfc-pack pull --dataset data https://rfc.example.org/"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "digest", Usage: "refuse a release whose digest is not `HEX`, or does not start with it"},
			switchFlag("seed", "also fill the store, so that the next build does only what is new"),
			switchFlag("allow-shrink", "replace the library even with one that has lost documents, texts, errata or relations"),
			&cli.StringFlag{Name: "dataset", TakesFile: true, Usage: "put the Parquet data set in `DIR`, in place of installing the library"},
			command.DBFlag(),
		},
		Action: pull,
	}
}

var digestForm = regexp.MustCompile(`^[0-9a-f]{12,64}$`)

func pull(c *cli.Context) error {
	from := release.Source{Location: c.Args().First(), Client: upstream.New(upstream.Options{}), AllowShrink: c.Bool("allow-shrink")}
	from.Found = func(r *release.Release) { index.LimitMemory(r.Counts.Documents, 0) }
	from.Digest = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(c.String("digest"))), "sha256:")
	switch {
	case c.NArg() != 1 || from.Location == "":
		return command.Usage(c, "pull needs the address or folder of one published release")
	case c.IsSet("digest") && !digestForm.MatchString(from.Digest):
		return command.Usage(c, "--digest takes 12 to 64 hex digits, as rfc-serve status prints them, not %q", c.String("digest"))
	case c.IsSet("dataset") && (c.Bool("seed") || c.IsSet("db")):
		return command.Usage(c, "--dataset installs no library, so it goes with neither --seed nor --db")
	}
	target, r, changed, err := install(c, from)
	if err != nil {
		return err
	}
	if log := progress.From(c.Context); changed {
		log.Printf("installed %s in %s", summary(r), target)
	} else {
		log.Printf("%s is up to date: %s", target, summary(r))
	}
	return printDigest(c, r)
}

func install(c *cli.Context, from release.Source) (target string, r *release.Release, changed bool, err error) {
	if c.IsSet("dataset") {
		r, changed, err = release.PullDataset(c.Context, from, c.String("dataset"))
		return c.String("dataset"), r, changed, err
	}
	var seed *release.Seed
	target = c.String("db")
	if c.Bool("seed") {
		st, err := store.Open(c.Context, home.Store())
		if err != nil {
			return "", nil, false, err
		}
		defer st.Close()
		seed, target = &release.Seed{Store: st, Sets: home.Sets()}, target+" (and the store)"
	}
	r, changed, err = release.Pull(c.Context, from, c.String("db"), seed)
	return target, r, changed, err
}
