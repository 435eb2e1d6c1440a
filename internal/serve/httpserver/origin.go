package httpserver

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// checkOrigin keeps other sites' pages from using the server through a visitor's
// browser: by DNS rebinding, which shows in Host, or across origins.
//
// Host may be loopback, an IP address or one of hosts. Without hosts, any name
// passes on a connection from the network, where the operator chose to be reached.
func checkOrigin(hosts []string, next http.Handler) http.Handler {
	named := func(name string) bool {
		return isLoopback(name) || slices.ContainsFunc(hosts, func(host string) bool { return hostname(host) == name })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, origin := hostname(r.Host), r.Header.Get("Origin")
		_, notIP := netip.ParseAddr(host)
		isUnknownName := notIP != nil && !named(host)
		takesAnyName := len(hosts) == 0 && !onLoopback(r)
		isOwnOrigin := origin == "" || hostname(origin) == host || r.Header.Get("Sec-Fetch-Site") == "same-origin"
		switch {
		case isUnknownName && !takesAnyName:
			refuse(w, http.StatusForbidden, fmt.Sprintf("the host %q is not allowed", host), "behind a reverse proxy, start rfc-serve with --allow-host and the public name")
		case !isOwnOrigin && !named(hostname(origin)):
			refuse(w, http.StatusForbidden, fmt.Sprintf("the origin %q is not allowed", origin), "if that site is yours, start rfc-serve with --allow-host and its name")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// hostname returns the name in a host, a host and port, or a URL.
func hostname(s string) string {
	if !strings.Contains(s, "://") {
		s = "//" + s
	}
	u, err := url.Parse(s)
	if err != nil {
		return s
	}
	return strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
}

func isLoopback(name string) bool {
	ip, err := netip.ParseAddr(name)
	return name == "localhost" || strings.HasSuffix(name, ".localhost") || err == nil && ip.IsLoopback()
}

func onLoopback(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return !ok || local.IP.IsLoopback()
}
