package search_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"

	"rfcpipe/internal/query/search"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

var update = flag.Bool("update", false, "write testdata/rankings.txt anew")

// canals are documents in which each answer has rivals with the same words: an example, an
// appendix, a registration, a warning, an overview, a historic rule and a passing mention.
var canals = []libtest.Doc{
	rfc(1000, record.Metadata{Title: "The Canal Lock Protocol", Status: "INTERNET STANDARD", Date: "2018-03", Keywords: []string{"CLP"}, Abstract: "How boats pass through locks."},
		"1.  Introduction\nThe Canal Lock Protocol (CLP) lets a boat pass a lock. It has a gate timer, a sluice frame and a toll, and a boat waits in a queue.",
		"2.  Terminology\nPound: the water between two locks.\nWindlass: the key that winds a paddle.",
		"3.  Gate Timer\nThe gate timer starts when a boat enters. A lock MUST close its gate after 90 seconds.",
		"4.  The SLUICE Frame\nA SLUICE frame asks the lock to fill. A boat MUST NOT send it while a gate is open.",
		"5.  Queueing\nBoats wait in the order of arrival. A lock SHOULD let a hospital boat pass first.",
		"6.  Tolls\nThe toll for a boat is one token for each metre of its length. A lock MUST give a receipt.",
		"7.  Errors\nA lock that runs dry MUST answer with DRY_POUND. The boat then waits, as Section 5 says.",
		"8.  Examples\nHere the gate timer starts, a boat sends a SLUICE frame, and the lock answers DRY_POUND. The gate timer closes the gate. The toll for this boat is nine tokens.",
		"9.  Security Considerations\nA forged SLUICE frame can drain a pound. A thief may forge a toll receipt, or hold the gate timer so that no boat can pass and the lock runs dry.",
		"10.  IANA Considerations\nIANA has registered the SLUICE frame, the DRY_POUND error and the gate timer option.",
		"Appendix A.  Notes on Queueing and Tolls\nEarly locks had no queue, and a boat with the higher toll would pass first. The order of boats was then a matter of tokens."),
	rfc(900, record.Metadata{Title: "Flash Locks", Status: "HISTORIC", Date: "1984-07"},
		"1.  Introduction\nA flash lock has one gate.",
		"2.  Gate Timer\nThe gate timer starts when a boat enters. A lock MUST close its gate after 600 seconds.",
		"3.  Tolls\nThe toll for a boat is one token. A lock MUST give a receipt."),
	rfc(1100, record.Metadata{Title: "Experience with Narrow Boats", Status: "INFORMATIONAL", Date: "2020-01"},
		"1.  Introduction\nWe took a boat through forty locks that speak CLP [RFC1000].",
		"2.  Findings\nThe closing deadline in Section 3 of [RFC1000] is too short for a long boat. We lost a windlass, then a second windlass, in a pound.",
		"3.  References\n[RFC1000] Editor, E., \"The Canal Lock Protocol\", RFC 1000."),
	rfc(1200, record.Metadata{Title: "Boat Lifts", Status: "PROPOSED STANDARD", Date: "2021-05"},
		"1.  Introduction\nA lift raises a boat where a canal is too steep for locks. It extends CLP [RFC1000].",
		"2.  Weight Limit\nA lift MUST refuse a boat of more than 80 tonnes.",
		"3.  Examples\nA boat of 90 tonnes is over the weight limit, so the lift refuses the boat.",
		"4.  References\n[RFC1000] Editor, E., \"The Canal Lock Protocol\", RFC 1000."),
}

// canalQueries are pairs of a query and the section that answers it.
var canalQueries = [][2]string{
	{"gate timer", "RFC1000§3"},
	{"SLUICE frame", "RFC1000§4"},
	{"DRY_POUND", "RFC1000§7"},
	{"windlass", "RFC1000§2"},
	{"toll receipt", "RFC1000§6"},
	{"canal lock protocol", "RFC1000§1"},
	{"boat lifts", "RFC1200§1"},
	{"forged frame", "RFC1000§9"},
	{"when must a lock close its gate?", "RFC1000§3"},
	{"in what order do boats pass?", "RFC1000§5"},
	{"what does a lock do when it runs dry?", "RFC1000§7"},
	{"how many tokens is the toll for a boat?", "RFC1000§6"},
	{"My boat is rather big, at some 85 tonnes with the coal on board. Is the lift going to refuse it?", "RFC1200§2"},
	{"The toll is computed here from the length of the boat, at one token for each metre, and then we print it.", "RFC1000§6"},
}

// rankCanals returns the table of rankings, and the queries whose answer is not first.
func rankCanals(t *testing.T) (table string, missed []string) {
	s := newSearcher(t, canals)
	var b strings.Builder
	out := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "want\trank\tfirst three\tquery")
	for _, c := range canalQueries {
		query, want := c[0], c[1]
		refs := refsOf(s.run(query))
		rank := slices.Index(refs, want) + 1
		if rank != 1 {
			missed = append(missed, query)
		}
		fmt.Fprintf(out, "%s\t%d\t%s\t%s\n", want, rank, strings.Join(refs[:min(3, len(refs))], " "), query)
	}
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return b.String(), missed
}

// TestGoldenRankings makes any change of ranking a diff to review.
func TestGoldenRankings(t *testing.T) {
	const path = "testdata/rankings.txt"
	got, _ := rankCanals(t)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want := strings.ReplaceAll(string(libtest.Must(os.ReadFile(path))(t)), "\r\n", "\n")
	if got != want {
		t.Errorf("the rankings changed. If for the better, run: go test ./internal/query/search -run Golden -update\ngot:\n%s\nwant:\n%s", got, want)
	}
}

func TestTheGoldenRankingsNeedTheWeights(t *testing.T) {
	_, fitted := rankCanals(t)
	search.WeighAllAlike(t)
	_, alike := rankCanals(t)
	if len(alike) < len(fitted)+3 {
		t.Errorf("equal weights miss %q, and the fitted ones %q: the documents hardly tell them apart", alike, fitted)
	}
}
