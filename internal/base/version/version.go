// Package version names the release.
package version

// Release is what --version prints and what the User-Agent carries. The Makefile may set it at link time.
var Release = "0.2.0"
