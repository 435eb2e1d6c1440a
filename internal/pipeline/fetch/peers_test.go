//go:build peers

package fetch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/mirrortest"
)

// serveRsync offers dir as a module on loopback, with one rsync daemon for each connection.
func serveRsync(t *testing.T, dir string) string {
	config := filepath.Join(t.TempDir(), "rsyncd.conf")
	settings := "use chroot = no\nreverse lookup = no\nlog file = /dev/null\n"
	if os.Getuid() == 0 {
		settings += "uid = 0\n"
	}
	must(t, os.WriteFile(config, fmt.Appendf(nil, "%s[rfcs]\npath = %s\n", settings, dir), 0o666))
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.AcceptTCP()
			if err != nil {
				return
			}
			socket, _ := conn.File()
			daemon := exec.Command("rsync", "--daemon", "--config", config)
			daemon.Stdin, daemon.Stdout = socket, socket
			_ = daemon.Run() // the client reports any failure
			_, _ = socket.Close(), conn.Close()
		}
	}()
	return "rsync://" + listener.Addr().String() + "/rfcs"
}

func mirroredBodies(t *testing.T) string {
	var names []string
	must(t, filepath.WalkDir(mirrors(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && docOf(entry.Name()) != "" {
			names = append(names, entry.Name())
		}
		return err
	}))
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestRsync(t *testing.T) {
	m := mirrortest.New(0)
	dir := mirrortest.Write(t, t.TempDir(), m.Files())
	mirrortest.Write(t, dir, map[string][]byte{"prerelease/rfc9000.notprepped.xml": []byte("<rfc/>")})
	want, address := newUser(t).fetch(Options{Source: dir}), serveRsync(t, dir)
	u := newUser(t)
	u.fetch(Options{Source: address}, "BCP5")
	if got := mirroredBodies(t); got != "rfc10001.txt rfc10001.xml rfc2100.txt" {
		t.Errorf("for one series, rsync copied %s", got)
	}
	one, err := One(u.context(), u.st, nil, record.Source{Kind: "rsync", Location: address}, record.Record{Doc: "RFC20"})
	if err != nil || one.Objects.Text != want[1].Objects.Text || one.Provenance.Text.URL != address+"/rfc/rfc20.txt" {
		t.Errorf("One gives %+v, %v", one, err)
	}
	u.wantSame(u.fetch(Options{Source: address + "/"}), want)
	u.fetch(Options{Source: address})
	u.wantLog("is up to date")
	if copied, _ := filepath.Glob(filepath.Join(mirrors(), "*", "prerelease")); len(copied) > 0 {
		t.Errorf("rsync copied %v", copied)
	}

	must(t, os.Remove(filepath.Join(dir, indexFile)))
	if got := outline(u.fetch(Options{Source: address})); got != whole {
		t.Errorf("with no index: %s", got)
	}
	u.wantError(u.try(Options{Source: address + "-none"}), "Unknown module")
	if err := u.try(Options{Source: "rsync://127.0.0.1:9/rfcs"}); !errors.Is(err, upstream.ErrUnreachable) {
		t.Errorf("a closed port gives %v", err)
	}
	t.Setenv("RFCPIPE_NETWORK", "offline")
	u.wantError(u.try(Options{Source: address}), "offline")
}

func TestDraftsByAnRsyncWithoutContimeout(t *testing.T) {
	site := mirrortest.Write(t, t.TempDir(), mirrortest.New(0).Files())
	dir := mirrortest.Write(t, t.TempDir(), draftFiles("draft-example-lids-00", "draft-example-toast-04"))
	address := serveRsync(t, dir)
	modern, err := exec.LookPath("rsync")
	must(t, err)
	bin := t.TempDir()
	script := "#!/bin/sh\ncase $* in *--contimeout*) echo 'rsync: --contimeout=5: unknown option' >&2; exit 1;; esac\nexec '" + modern + "' \"$@\"\n"
	must(t, os.WriteFile(filepath.Join(bin, "rsync"), []byte(script), 0o777))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	want := newUser(t).fetch(Options{Source: site, Drafts: dir})
	u := newUser(t)
	u.wantSame(u.fetch(Options{Source: site, Drafts: address}), want)
	must(t, os.Remove(filepath.Join(dir, "draft-example-toast-04.txt")))
	u.wantSame(u.fetch(Options{Source: site, Drafts: address}), want[:len(want)-1])
}

func TestRsyncServerThatHangsUp(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	defer listener.Close()
	go func() {
		if conn, err := listener.AcceptTCP(); err == nil {
			_, _ = conn.Read(make([]byte, 1))
			_, _ = conn.SetLinger(0), conn.Close()
		}
	}()
	err = newUser(t).try(Options{Source: "rsync://" + listener.Addr().String() + "/rfcs"})
	if !strings.Contains(fault.HintOf(err), "again later") {
		t.Errorf("got %s", fault.Message(err))
	}
}

// serveDebian offers the files as the doc-rfc packages, in the non-free part of an archive on loopback.
func serveDebian(t *testing.T, files map[string][]byte) *mirrortest.Server {
	archive, list := map[string][]byte{}, ""
	for i, name := range debianPackages {
		control := fmt.Sprintf("Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: Example Maintainer\nDescription: made up\n", name)
		content := map[string][]byte{}
		if i == 0 {
			content = rearranged(files, func(name string) string { return debianDocs + "/standard/" + name + ".gz" })
		}
		content["DEBIAN/control"] = []byte(control)
		deb := filepath.Join(t.TempDir(), name+".deb")
		if output, err := exec.Command("dpkg-deb", "-Zgzip", "--build", mirrortest.Write(t, t.TempDir(), content), deb).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		data, err := os.ReadFile(deb)
		must(t, err)
		archive[name+".deb"] = data
		list += fmt.Sprintf("%sFilename: %s.deb\nSize: %d\nSHA256: %x\n\n", control, name, len(data), sha256.Sum256(data))
	}
	archive["dists/made-up/non-free/binary-all/Packages"] = []byte(list)
	archive["dists/made-up/Release"] = fmt.Appendf(nil, "Suite: made-up\nDate: Mon, 01 Jun 2020 00:00:00 UTC\nComponents: main non-free\nArchitectures: all\nSHA256:\n %x %d non-free/binary-all/Packages\n",
		sha256.Sum256([]byte(list)), len(list))
	return mirrortest.Serve(t, archive)
}

func TestDebianFallback(t *testing.T) {
	server := serveDebian(t, mirrortest.New(0).Files())
	for file, sources := range map[string]string{
		"sources.list":             "deb [trusted=yes] %s made-up main contrib # a comment\n",
		"sources.list.d/a.sources": "Types: deb\nURIs: %s\nSuites: made-up\nComponents: main\nTrusted: yes\n",
	} {
		u, etc := newUser(t), t.TempDir()
		mirrortest.Write(t, etc, map[string][]byte{file: fmt.Appendf(nil, sources, server.URL),
			"apt.conf": fmt.Appendf(nil, "Dir::Etc %q;\nAcquire::http::Proxy \"DIRECT\";\n", etc)})
		t.Setenv("APT_CONFIG", filepath.Join(etc, "apt.conf"))
		u.wantError(u.try(Options{}), "cannot be reached")
		records := u.fetch(Options{Fallback: true})
		u.wantLog("the RFC Editor cannot be reached")
		if source, _ := set.GetJSON[record.Source](u.st, records[0].Objects.Source); outline(records) != whole || source.Kind != Debian {
			t.Errorf("%s: %s from %+v", file, outline(records), source)
		}
		t.Setenv("RFCPIPE_NETWORK", "offline")
		u.wantSame(u.fetch(Options{Source: Debian}), records)
	}
}
