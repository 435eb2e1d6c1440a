package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
)

// An apt downloads packages without root, and changes nothing outside its folder. It
// reads a copy of the machine's sources, keys and all, turned to the parts of the
// archive that hold doc-rfc.
type apt struct{ options []string }

// rfcComponents are Debian's and Ubuntu's. Apt passes over the one that an archive lacks.
const rfcComponents = "non-free multiverse"

// aptSettings keep the machine's hooks, which expect root, from running.
const aptSettings = `#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
Acquire::Languages "none";
Acquire::Retries "3";
`

var (
	listEntry      = lazy.Regexp(`(?m)^([ \t]*deb[ \t]+(?:\[[^\]\n]*\][ \t]*)?\S+[ \t]+\S*[^/\s])[ \t]+[^#\s].*$`)
	componentField = lazy.Regexp(`(?mi)^Components:.*(?:\n[ \t]+\S.*)*`)
	shellValue     = lazy.Regexp(`(?m)^(\w+)='(.*)'$`)
)

// newApt sets up the folder and reads the package lists.
func newApt(ctx context.Context, dir string) (*apt, error) {
	sources := filepath.Join(dir, "sources")
	lists := filepath.Join(dir, "lists")
	settings := filepath.Join(dir, "apt.conf")
	err := errors.Join(os.RemoveAll(sources), os.MkdirAll(sources, 0o777), os.MkdirAll(filepath.Join(lists, "partial"), 0o777),
		os.WriteFile(settings, []byte(aptSettings), 0o666))
	if err == nil {
		err = copySources(ctx, sources)
	}
	if err != nil {
		return nil, fmt.Errorf("set up apt: %w", err)
	}
	a := &apt{[]string{"-qq", "-c", settings, "-oDir::Etc::SourceList=" + os.DevNull, "-oDir::Etc::SourceParts=" + sources,
		"-oDir::State::Lists=" + lists, "-oDir::Cache=" + dir, "-oDir::Cache::pkgcache=", "-oDir::Cache::srcpkgcache="}}
	complaint, _ := a.get(ctx, dir, "update") // a source that fails may not be the one that is needed
	if output, err := a.get(ctx, dir, append([]string{"download", "--print-uris"}, debianPackages...)...); err != nil {
		return nil, fault.Hint(fault.New(fault.Unavailable, "this machine's apt sources do not offer doc-rfc: %s", cmp.Or(complaint, output)),
			"they must reach a Debian or Ubuntu archive; or give a folder or a mirror as the source")
	}
	return a, nil
}

func copySources(ctx context.Context, dir string) error {
	output, err := exec.CommandContext(ctx, "apt-config", "shell", "list", "Dir::Etc::SourceList/f", "parts", "Dir::Etc::SourceParts/d").Output()
	if err != nil {
		return err
	}
	setting := map[string]string{}
	for _, m := range shellValue().FindAllStringSubmatch(string(output), -1) {
		setting[m[1]] = m[2]
	}
	paths := slices.Concat(filesIn(setting["parts"], ".list"), filesIn(setting["parts"], ".sources"), []string{setting["list"]})
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			continue // missing, or for root's eyes only
		}
		name, text := fmt.Sprintf("%d.list", i), listEntry().ReplaceAllString(string(data), "$1 "+rfcComponents)
		if strings.HasSuffix(path, ".sources") {
			name, text = fmt.Sprintf("%d.sources", i), componentField().ReplaceAllString(string(data), "Components: "+rfcComponents)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (a *apt) get(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "apt-get", slices.Concat(a.options, args)...)
	cmd.Dir = dir
	return runProgram(cmd)
}

// download saves a package in dir, which it empties first, and returns its path.
func (a *apt) download(ctx context.Context, name, dir string) (string, error) {
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o777)); err != nil {
		return "", err
	}
	output, err := a.get(ctx, dir, "download", name)
	debs := filesIn(dir, ".deb")
	if err != nil || len(debs) != 1 {
		return "", fault.Hint(fault.New(fault.Unavailable, "download %s: %s", name, output), "finished packages are kept; run it again to go on")
	}
	return debs[0], nil
}
