package fetch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/remote/upstream"
)

// A groupSource holds IANA's files, as NAME/NAME.xml.
type groupSource interface {
	// groups returns, in order, the names that may have a file.
	groups() []string
	// read's error for a name without a file wraps upstream.ErrNotFound.
	read(ctx context.Context, name, validator string) (reply, error)
	close()
}

func isFolderLocation(location string) bool {
	scheme := schemeOf(location)
	return !isRsync(location) && (scheme == "" || scheme == "file")
}

// ianaLocation returns one spelling of a source, even of a folder that is gone tonight.
func ianaLocation(location string) string {
	if !isFolderLocation(location) {
		return upstream.Redact(strings.TrimRight(location, "/"))
	}
	if dir, err := filepath.Abs(localPath(location)); err == nil {
		return dir
	}
	return location
}

func (i *ianaRun) openGroupSource(ctx context.Context, known []string) (groupSource, error) {
	switch scheme := schemeOf(i.IANA); {
	case isRsync(i.IANA):
		return i.copyGroups(ctx)
	case scheme == "http" || scheme == "https":
		s := &groupSite{client: i.Client, base: strings.TrimRight(i.IANA, "/")}
		return s, s.list(ctx, known)
	case isFolderLocation(i.IANA):
		return scanGroups(ianaLocation(i.IANA))
	default:
		return nil, fault.Hint(fault.New(fault.Usage, "cannot read registries by %s", scheme), "give --iana an https:// or rsync:// address, a folder, or none")
	}
}

// A groupFolder is a local copy of IANA's files.
type groupFolder struct {
	paths   map[string]string // by group
	release func()
}

// scanGroups takes NAME/NAME.xml, or a NAME.xml that was saved by itself, in dir or in its folder "assignments".
func scanGroups(dir string) (*groupFolder, error) {
	if inner := filepath.Join(dir, "assignments"); isFolder(inner) {
		dir = inner
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	f := &groupFolder{paths: map[string]string{}, release: func() {}}
	for _, entry := range entries {
		name := entry.Name()
		nested := filepath.Join(dir, name, name+".xml")
		switch extension := filepath.Ext(name); {
		case strings.HasPrefix(name, "."):
		case isRegular(nested):
			f.paths[name] = nested
		case strings.EqualFold(extension, ".xml") && f.paths[strings.TrimSuffix(name, extension)] == "":
			f.paths[strings.TrimSuffix(name, extension)] = filepath.Join(dir, name)
		}
	}
	return f, nil
}

func (f *groupFolder) groups() []string { return slices.Sorted(maps.Keys(f.paths)) }
func (f *groupFolder) close()           { f.release() }

func (f *groupFolder) read(_ context.Context, name, validator string) (reply, error) {
	current, err := statValidator(f.paths[name]) // before the read, so that a change during it shows next time
	if err != nil || current == validator {
		return reply{unchanged: true}, err
	}
	data, err := readWhole(f.paths[name], maxGroupSize, func([]byte) error { return nil })
	return reply{data: data, validator: current}, err
}

// copyGroups copies a module's XML for the length of the run. The copy names people, so it is not kept for the next.
func (i *ianaRun) copyGroups(ctx context.Context) (groupSource, error) {
	m, err := i.openModule(ctx, i.IANA)
	if err != nil {
		return nil, err
	}
	release := func() {
		_ = os.RemoveAll(m.dir) // the next run tries again
		m.release()
	}
	err = m.copy(ctx, []string{"+ /*/", "+ /*.xml", "+ /*/*.xml", "+ /assignments/*/", "+ /assignments/*/*.xml"})
	if err != nil {
		release()
		return nil, err
	}
	f, err := scanGroups(m.dir)
	if err != nil {
		release()
		return nil, err
	}
	f.release = release
	return f, nil
}

// A groupSite is IANA's, or a mirror with the same paths.
type groupSite struct {
	client *upstream.Client
	base   string // "https://www.iana.org/assignments"
	names  []string
}

// groupLink matches a link to a group on IANA's page of all registries, or in a server's listing of a folder.
var groupLink = lazy.Regexp(`(?i)href="(?:[^"]*/assignments/(\w[\w.-]*)(?:[/#][^"]*)?|(?:\./)?(\w[\w.-]*)/)"`)

// list finds the groups, since IANA keeps no list of them for programs. It reads the
// links on the page /protocols, or else in the folder's listing. From a site
// with neither it takes the groups that it had before, and those most asked for.
func (s *groupSite) list(ctx context.Context, known []string) error {
	pages := []string{s.base + "/"}
	if root, ok := strings.CutSuffix(s.base, "/assignments"); ok {
		pages = []string{root + "/protocols", s.base + "/"}
	}
	for _, page := range pages {
		resp, err := s.client.Get(ctx, upstream.Request{URL: page})
		status, isStatus := errors.AsType[*upstream.StatusError](err)
		isUnlisted := errors.Is(err, upstream.ErrNotFound) || isStatus && status.Code == http.StatusForbidden
		if err != nil && !isUnlisted {
			return err
		}
		for _, m := range groupLink().FindAllSubmatch(resp.Body, -1) {
			s.names = append(s.names, string(m[1])+string(m[2]))
		}
		if len(s.names) > 0 {
			break
		}
	}
	if len(s.names) == 0 {
		s.names = strings.Fields(commonGroups)
	}
	s.names = append(s.names, known...) // a group is gone only when its own file is
	slices.Sort(s.names)
	s.names = slices.Compact(s.names)
	return nil
}

// commonGroups are asked of a site that lists none.
const commonGroups = `aaa-parameters acme address-family-numbers arp-parameters bgp-parameters bootp-dhcp-parameters capability-codes
	cbor-tags character-sets core-parameters cose cwt dhcpv6-parameters dns-parameters dns-sec-alg-numbers dns-svcb dscp-registry
	ds-rr-types eap-numbers http-fields http-methods http-parameters http-status-codes http2-parameters http3-parameters
	iana-ipv4-special-registry iana-ipv6-special-registry icmp-parameters icmpv6-parameters ikev2-parameters ip-parameters ipfix
	ipv6-parameters isis-tlv-codepoints jose jwt link-relations media-types message-headers mpls-label-values oauth-parameters
	ospfv2-parameters ospfv3-parameters protocol-numbers quic radius-types rtp-parameters safi-namespace sctp-parameters
	sdp-parameters service-names-port-numbers sip-parameters smi-numbers smtp-enhanced-status-codes ssh-parameters stun-parameters
	tcp-parameters tls-extensiontype-values tls-parameters uri-schemes websocket well-known-uris`

func (s *groupSite) groups() []string { return s.names }
func (*groupSite) close()             {}

// read revalidates by date, since IANA sends no ETag.
func (s *groupSite) read(ctx context.Context, name, validator string) (reply, error) {
	address := fmt.Sprintf("%s/%s/%[2]s.xml", s.base, url.PathEscape(name))
	resp, err := s.client.Get(ctx, upstream.Request{URL: address, Modified: validator, Limit: maxGroupSize})
	return reply{resp.Body, resp.Modified, resp.NotModified}, err
}
