//go:build unix && peers && corpus

package e2e

import (
	"testing"

	"rfcpipe/internal/testkit/corpus"
)

func TestTheOfficialClientOnTheCorpus(t *testing.T) {
	t.Parallel()
	withMCP(reader(t, corpus.Home(t))).askOverBothTransports("QUIC server's preferred address", "RFC9000§9.6", ". RFC9000§9.6", "Server's Preferred Address, lines 2964-3065")
}
