//go:build peers

package fetch

import (
	"slices"
	"testing"
)

func TestRegistriesByRsync(t *testing.T) {
	site, iana := ianaFolders(t)
	want := newUser(t).wantGroups(Options{Source: site, IANA: iana}, allGroups)
	opt := Options{Source: site, IANA: serveRsync(t, iana)}
	u := newUser(t)
	if got := u.wantGroups(opt, allGroups); !slices.Equal(got, want) {
		t.Errorf("rsync gives %v, a folder %v", got, want)
	}
	u.wantNobodyAtHome()
	u.fetch(opt)
	u.wantLog("is up to date")

	t.Setenv("RFCPIPE_NETWORK", "offline")
	u.wantGroups(opt, allGroups)
	u.wantLog("keeping the last good copy")
}
