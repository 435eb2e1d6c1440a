package command

import (
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"rfcpipe/internal/base/fault"
)

func TestFlagsWorkAnywhereAndDashesEndThem(t *testing.T) {
	app := &cli.App{Flags: []cli.Flag{&cli.StringFlag{Name: "db"}}, Commands: []*cli.Command{
		{Name: "search", Flags: []cli.Flag{&cli.StringFlag{Name: "limit"}, &cli.BoolFlag{Name: "json"}, &cli.BoolFlag{Name: "deep", Value: true}}},
	}}
	for typed, want := range map[string]string{
		"search|tls|--limit|3|--json":      "search|--limit|3|--json|--|tls",
		"--db|search|--json|search|a|b":    "search|--db|search|--json|--|a|b",
		"search|--limit=3|--|--json":       "search|--limit=3|--|--json",
		"search|-1|-ERR reply|-":           "search|--|-1|-ERR reply|-",
		"search|--deep|false|--json|false": "search|--deep=false|--json|--|false",
		"search|help":                      "search|--|help",
		"help|search":                      "search|--help",
		"--db|x":                           "--db|x|--",
	} {
		if got, err := reorder(app, strings.Split("rfc|"+typed, "|")); err != nil || strings.Join(got[1:], "|") != want {
			t.Errorf("%s became %q, %v; want %s", typed, got, err, want)
		}
	}
	for _, typed := range []string{"serch|tls", "search|tls|--limit"} {
		if _, err := reorder(app, strings.Split("rfc|"+typed, "|")); fault.ExitStatus(err) != 2 {
			t.Errorf("%s gave %v, want a usage error", typed, err)
		}
	}
}
