// Rfc-fetch stores RFCs from the RFC Editor, a mirror or a folder, and prints their set.
package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/home"
	"rfcpipe/internal/command"
	"rfcpipe/internal/pipeline/fetch"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/ref"
)

func main() {
	command.Main(&cli.App{
		Name:      "rfc-fetch",
		Usage:     "store RFCs, with their metadata and errata, and print their set",
		UsageText: "rfc-fetch [DOC|FILE...] [--source URL|DIR|rsync://...|debian] [--content all|current|none] [--from N] [--to N] [--iana URL|DIR|rsync://...|none] [--drafts DIR|rsync://...] [-o FILE]",
		Description: "Takes the documents that are named and those from --from to --to, or with neither, all. A DOC is an\n" +
			"RFC, a span, a series or a draft; a FILE is a local text. A rerun asks only for what is new." + command.Examples(
			"every RFC, from the RFC Editor", "rfc-fetch -o documents.jsonl",
			"the same in bulk, as the RFC Editor prefers", "rfc-fetch --source rsync://rsync.rfc-editor.org/rfcs -o documents.jsonl",
			"HTTP and its key words, from a folder, into a library", "rfc-fetch 9110-9114 BCP14 --source ~/rfc | rfc-segment | rfc-embed | rfc-index --db http.db",
			"every RFC and every active Internet-Draft", "rfc-fetch --drafts rsync://rsync.ietf.org/internet-drafts -o documents.jsonl",
			"one RFC, with IANA's registries", "rfc-fetch 9110 --iana rsync://rsync.iana.org/assignments -o documents.jsonl",
			"a draft that you are writing", "rfc-fetch ./draft-example-00.txt | rfc-segment --rows",
			"metadata alone", "rfc-fetch --content none --from 9000 | jq -r .title"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "source", TakesFile: true, Usage: "read from `SRC`: a site, a folder, an rsync module, or debian for the doc-rfc packages", DefaultText: "the RFC Editor's site"},
			&cli.StringFlag{Name: "iana", TakesFile: true, Usage: "add IANA's registries from `SRC`: a site, a folder, an rsync module, none, or auto for IANA's own site unless --source is given", DefaultText: "auto if no document is named"},
			&cli.StringFlag{Name: "drafts", TakesFile: true, Usage: "add the active Internet-Drafts in `SRC`: a folder or an rsync module", DefaultText: "none"},
			&cli.StringFlag{Name: "content", Value: string(fetch.All), Usage: "fetch the texts of `WHICH` documents: all, current (not obsoleted) or none"},
			&cli.StringFlag{Name: "from", Usage: "take the RFCs numbered `N` and above"},
			&cli.StringFlag{Name: "to", Usage: "take the RFCs numbered `N` and below"},
			command.OutputFlag(),
			&cli.StringFlag{Name: "plain-dir", TakesFile: true, Usage: "also write the text and XML files to `DIR`"},
			&cli.BoolFlag{Name: "revalidate", Usage: "ask again for every text in the store, and not just the day's share, to find reissues", DisableDefaultText: true},
			command.StrictFlag(),
			&cli.BoolFlag{Name: "fallback", Usage: "use the source debian if the site cannot be reached", DisableDefaultText: true},
			&cli.IntFlag{Name: "workers", Value: fetch.DefaultWorkers, Usage: "fetch `N` files at once"},
			&cli.StringFlag{Name: "timeout", Value: upstream.DefaultTimeout.String(), Usage: "give up on a server that is silent, or sends under 1 KiB a second, for `TIME`, in seconds or as 2m"},
			&cli.BoolFlag{Name: "print-home", Usage: "print the folder that holds the store, the sets and the library", DisableDefaultText: true},
		},
		Action: run,
	})
}

func run(c *cli.Context) error {
	if c.Bool("print-home") {
		_, err := fmt.Println(home.Dir())
		return err
	}
	opt, err := options(c)
	if err != nil {
		return err
	}
	st, err := store.Open(c.Context, home.Store())
	if err != nil {
		return err
	}
	defer st.Close()
	return fetch.Run(c.Context, st, opt)
}

// maxWorkers is far more than a polite client needs.
const maxWorkers = 64

func options(c *cli.Context) (fetch.Options, error) {
	opt := fetch.Options{
		Source:     c.String("source"),
		Fallback:   c.Bool("fallback"),
		Drafts:     c.String("drafts"),
		IANA:       ianaSource(c),
		Content:    fetch.Content(c.String("content")),
		From:       rfcNumber(c.String("from")),
		To:         rfcNumber(c.String("to")),
		Output:     c.String("output"),
		PlainDir:   c.String("plain-dir"),
		Revalidate: c.Bool("revalidate"),
		Strict:     c.Bool("strict"),
		Workers:    min(c.Int("workers"), maxWorkers),
		Timeout:    duration(c.String("timeout")),
	}
	if strings.EqualFold(opt.Drafts, "none") {
		opt.Drafts = ""
	}
	switch {
	case c.IsSet("source") && opt.Source == "":
		return opt, command.Usage(c, "--source is empty")
	case c.IsSet("iana") && c.String("iana") == "":
		return opt, command.Usage(c, "--iana is empty")
	case c.IsSet("drafts") && c.String("drafts") == "":
		return opt, command.Usage(c, "--drafts is empty")
	case !slices.Contains([]fetch.Content{fetch.All, fetch.Current, fetch.None}, opt.Content):
		return opt, command.Usage(c, "--content takes all, current or none, not %q", opt.Content)
	case c.IsSet("from") && opt.From == 0 && c.String("from") != "0":
		return opt, command.Usage(c, "--from takes an RFC's number, not %q", c.String("from"))
	case c.IsSet("to") && opt.To == 0:
		return opt, command.Usage(c, "--to takes an RFC's number, not %q", c.String("to"))
	case opt.To > 0 && opt.From > opt.To:
		return opt, command.Usage(c, "--from %d is above --to %d", opt.From, opt.To)
	case opt.Workers < 1:
		return opt, command.Usage(c, "--workers must be 1 or more, not %d", opt.Workers)
	case opt.Timeout <= 0:
		return opt, command.Usage(c, "--timeout takes a time such as 30 or 2m, not %q", c.String("timeout"))
	}
	err := opt.AddOperands(c.Args().Slice())
	return opt, err
}

// ianaSource returns "" for none. One who asks for a few documents does not expect some 700 more requests.
func ianaSource(c *cli.Context) string {
	wantsAll := !c.Args().Present() && !c.IsSet("from") && !c.IsSet("to")
	switch source := c.String("iana"); {
	case strings.EqualFold(source, fetch.AutoIANA) || source == "" && wantsAll:
		return fetch.AutoIANA
	case strings.EqualFold(source, "none"):
		return ""
	default:
		return source
	}
}

// rfcNumber reads "793", "0793" (which is not octal) or "RFC793", and returns 0 for anything else.
func rfcNumber(s string) int {
	doc, _ := ref.ParseDoc(s)
	return ref.Number(doc)
}

// duration returns 0 for what is neither a number of seconds nor a time with its unit.
func duration(s string) time.Duration {
	if _, err := strconv.ParseFloat(s, 64); err == nil {
		s += "s"
	}
	d, _ := time.ParseDuration(s)
	return d
}
