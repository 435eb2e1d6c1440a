// Package home locates the user's data and reads the settings that all commands share.
package home

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

// Dir returns RFCPIPE_HOME, by default a folder among the user's data.
func Dir() string {
	if dir := os.Getenv("RFCPIPE_HOME"); dir != "" {
		return dir
	}
	return filepath.Join(xdg.DataHome, "rfcpipe")
}

// Store returns the folder of the object store.
func Store() string { return filepath.Join(Dir(), "store") }

// Sets returns the folder of the sets that Make keeps, which are the roots for gc.
func Sets() string { return filepath.Join(Dir(), "sets") }

// Library returns the path of the default library.
func Library() string { return filepath.Join(Dir(), "library.db") }

// Offline reports whether RFCPIPE_NETWORK forbids every connection.
func Offline() bool {
	return strings.EqualFold(strings.TrimSpace(os.Getenv("RFCPIPE_NETWORK")), "offline")
}
