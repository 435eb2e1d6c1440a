package fetch

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
)

// debianDocs is where the packages install the RFCs.
const debianDocs = "usr/share/doc/RFC"

var debianPackages = []string{
	"doc-rfc-std-proposed", "doc-rfc-informational", "doc-rfc-others", "doc-rfc-old-std", "doc-rfc-misc",
	"doc-rfc-experimental", "doc-rfc-fyi-bcp", "doc-rfc-std", "doc-rfc",
}

// debianFolder appears, whole, once the packages are unpacked.
func debianFolder() string { return filepath.Join(mirrors(), Debian) }

func hasApt() bool {
	_, err := exec.LookPath("apt-get")
	return err == nil
}

func debianAvailable() bool { return isFolder(debianFolder()) || hasApt() && !home.Offline() }

// openDebian returns the home's copy of the snapshot, downloading it the first time.
func (r *run) openDebian(ctx context.Context) (source, error) {
	dir, err := filepath.Abs(debianFolder())
	if err != nil {
		return nil, err
	}
	release, err := lockMirror(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer release()
	if !isFolder(dir) {
		if err := r.downloadDebian(ctx, dir); err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
	}
	return scanFolder(r.log, dir, record.Source{Kind: Debian, Location: Debian}, "debian:doc-rfc")
}

// downloadDebian unpacks the packages beside dir, and renames the result. A later run goes on where one stopped.
func (r *run) downloadDebian(ctx context.Context, dir string) error {
	switch {
	case home.Offline():
		return upstream.Offline("Debian's doc-rfc packages")
	case !hasApt():
		return fault.Hint(errors.New("the source debian needs apt, which is not installed"), "unpack the doc-rfc packages elsewhere, and give that folder as the source")
	}
	work := dir + ".partial"
	apt, err := newApt(ctx, filepath.Join(work, "apt"))
	if err != nil {
		return err
	}
	r.log.Printf("downloading Debian's doc-rfc packages, about 500 MB, through this machine's apt sources")
	meter := r.log.Count("packages", len(debianPackages))
	defer meter.Close()
	files := filepath.Join(work, "files")
	err = parallel.Each(ctx, len(debianPackages), 3, func(ctx context.Context, i int) error {
		defer meter.Add(1)
		name := debianPackages[i]
		if isFolder(filepath.Join(files, name)) {
			return nil
		}
		scratch := filepath.Join(work, name)
		deb, err := apt.download(ctx, name, scratch)
		if err == nil {
			err = unpackDeb(ctx, deb, filepath.Join(scratch, "files"))
		}
		if err != nil {
			return err
		}
		return errors.Join(os.MkdirAll(files, 0o777), os.Rename(filepath.Join(scratch, "files"), filepath.Join(files, name)), os.RemoveAll(scratch))
	})
	if err != nil {
		return err
	}
	return errors.Join(os.Rename(files, dir), os.RemoveAll(work))
}

// unpackDeb writes the files of a package that are of use, flat, into dir.
func unpackDeb(ctx context.Context, deb, dir string) error {
	cmd := exec.CommandContext(ctx, "dpkg-deb", "--fsys-tarfile", deb)
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	stream, err := cmd.StdoutPipe()
	if err == nil {
		err = cmp.Or(os.MkdirAll(dir, 0o777), cmd.Start())
	}
	if err != nil {
		return err
	}
	err = untar(stream, dir)
	if err != nil {
		_ = cmd.Process.Kill()
	}
	_, _ = io.Copy(io.Discard, stream) // the archive's padding
	err = cmp.Or(err, cmd.Wait())
	if err != nil {
		return fault.Hint(fmt.Errorf("unpack %s: %w %s", filepath.Base(deb), err, bytes.TrimSpace(complaint.Bytes())), "check the free space in RFCPIPE_HOME, and run it again")
	}
	return nil
}

func untar(stream io.Reader, dir string) error {
	archive := tar.NewReader(stream)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		name := path.Base(header.Name)
		if header.Typeflag != tar.TypeReg || plainName(name) == "" {
			continue
		}
		data, err := io.ReadAll(archive)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), data, 0o666)
		}
		if err != nil {
			return err
		}
	}
}
