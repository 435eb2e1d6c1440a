package fetch

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/library/history"
)

// A text can be reissued with no sign in the index, so a site is asked again about
// one share of the RFCs each day. The shares take turns: RFC n is in share n mod shares.
const (
	shares = 30
	// maxSharesInARun bounds the catching up after days without a run.
	maxSharesInARun = 7
)

// A share is the RFCs that one run revalidates. The zero value has none.
type share struct {
	path     string // of the rota
	from, to rota   // before and after this run
	isNew    bool   // there is no rota yet
}

// A rota says how far the shares have got.
type rota struct {
	Day  int `json:"day"`  // of the last run, counted from 1970 in UTC
	Turn int `json:"turn"` // the last share that was revalidated is Turn mod shares
}

func dayOf(t time.Time) int { return int(t.Unix() / (24 * 60 * 60)) }

// dueShare returns the share for the days since the last run that chose these documents.
func (r *run) dueShare() share {
	if !r.source.costly() {
		return share{} // a folder's files show when they change
	}
	choice := objectname.Of(fmt.Append(nil, r.Docs, r.From, r.To, r.Content))
	s := share{path: filepath.Join(r.journal.dir, "rota-"+string(choice[:16])+".json")}
	today := dayOf(r.Now())
	data, err := os.ReadFile(s.path)
	if err == nil {
		err = json.Unmarshal(data, &s.from)
	}
	if err != nil {
		day := dayOfLastChange(today)
		s.from = rota{Day: day, Turn: day}
		s.isNew = true
	}
	due := min(max(today-s.from.Day, 0), maxSharesInARun)
	s.to = rota{Day: today, Turn: s.from.Turn + due}
	if s.isNew { // a machine that keeps no rota must still move on each day
		s.from.Turn, s.to.Turn = today-due, today
	}
	return s
}

// dayOfLastChange stands in for the last run on a machine that was seeded from a release.
func dayOfLastChange(today int) int {
	nights, _ := history.Read(home.Library()) // most often there is none
	if len(nights) == 0 {
		return today
	}
	return dayOf(nights[len(nights)-1].Time)
}

func (s share) isEmpty() bool { return s.to.Turn == s.from.Turn }

// includes is false for a draft, which has no number and is never reissued.
func (s share) includes(number int) bool {
	for turn := s.from.Turn + 1; turn <= s.to.Turn; turn++ {
		if number > 0 && number%shares == turn%shares {
			return true
		}
	}
	return false
}

// finish notes that the share is done. If that fails, the next run only does it again.
func (s share) finish() {
	if s.isNew || s.to != s.from {
		data, _ := json.Marshal(s.to) // numbers always encode
		_ = atomicfile.WriteBytes(s.path, data)
	}
}
