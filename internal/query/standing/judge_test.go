package standing_test

import (
	"strings"
	"testing"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

const (
	descaling = "Limescale builds up on the heating coil wherever water is hard, and slows each boil a little more. Once a month the owner fills the vessel " +
		"with equal parts of vinegar and water, brings that mixture to sixty degrees, leaves it overnight, and rinses three times before brewing again. " +
		"Citric acid works equally well and smells far better, but bleach ruins the rubber gaskets beyond repair."
	whistling = "Steam escaping through a narrow reed makes the kettle whistle."
	pouring   = "The spout is shaped so that boiling liquid runs in one smooth stream, without dribbling down the side or splashing nearby fingers. A mesh filter " +
		"behind it catches flakes, and slides upward for washing. Tilting beyond ninety degrees unlatches the hinged lid, which cooks find useful when draining " +
		"pasta, eggs or potatoes into a colander placed inside the sink."
)

func memo(id string, obsoletes []string, parts ...string) libtest.Doc {
	return libtest.Doc{ID: id, Text: libtest.Memo(70, parts...), Metadata: record.Metadata{Title: "Kitchen Appliances", Obsoletes: obsoletes}}
}

func TestABriefSectionFollowsALongOneIntoACompanion(t *testing.T) {
	lib := open(t,
		memo("RFC100", nil, "# 1.  Pouring", pouring, "# 2.  Descaling", descaling, "# 3.  Whistling", whistling),
		memo("RFC200", []string{"RFC100"}, "# 1.  Pouring", pouring, "All else is left to RFC 201."),
		memo("RFC201", nil, "# 1.  Descaling", descaling, "# 2.  Whistling", whistling))
	if got := gist(check(t, lib, "RFC100§3")); got != "moved RFC201§2" {
		t.Errorf("got %s", got)
	}
}

func TestAFaintLikenessLeavesADoubtOnlyAfterARewrite(t *testing.T) {
	const reworded = "Hard water leaves limescale, so soak the coil overnight in vinegar. Gaskets dislike bleach; lemon smells sweeter. " +
		"Before brewing, the owner rinses the vessel and boils a mixture of acid and water, as descaling can leave a little behind."
	old := memo("RFC100", nil, "# 1.  Pouring", pouring, "# 2.  Descaling", descaling)
	for first, want := range map[string]string{pouring: "dropped", whistling: "unsure RFC200§2"} {
		lib := open(t, old, memo("RFC200", []string{"RFC100"}, "# 1.  Use", first, "# 2.  Monthly Care: Washing, Drying, Polishing and Descaling of Kettles, Urns, Pots, Jugs or Flasks", reworded))
		if got := gist(check(t, lib, "RFC100§2")); !strings.HasPrefix(got, want) {
			t.Errorf("beside %.20q: got %s, want %s", first, got, want)
		}
	}
}
