package ianaxml

import (
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/registry"
)

// isPersonal reports whether an element or column is one in which IANA says who asked for an entry, or answers for it.
func isPersonal(name string) bool {
	for _, part := range []string{"contact", "controller", "assignee", "registrant", "submitter", "requester", "expert", "person", "people", "email"} {
		if strings.Contains(name, part) {
			return true
		}
	}
	switch name {
	case "author", "authors", "owner", "change", "operator", "org":
		return true
	}
	return false
}

// listsPeople reports whether the entries of a registry are people themselves, as in IANA's roll of honour.
func listsPeople(title string) bool { return strings.Contains(title, "People") }

// namesOwner reports whether a cell may say who owns an entry, though its column's name does not give that away.
// IANA's page of RPC programs heads this one "Description/Owner".
func namesOwner(group, column, text string) bool {
	return group == "rpc-program-numbers" && column == "description" && statusOfName(text) == registry.Assigned
}

// addressForm matches a mail address. IANA writes most with "&" for "@". The name of a YANG file has a date there.
var addressForm = lazy.Regexp(`(?:mailto:)?[\w.+=%-]+[@&][A-Za-z][\w-]*(?:\.[\w-]+)*\.[A-Za-z]{2,}\b`)

// withheld stands where a name or an address was.
const withheld = "[withheld]"

// people removes the people whom a file lists from the cells that also mention them.
type people struct{ names *strings.Replacer }

func peopleOf(root *node) people {
	var pairs []string
	for _, list := range root.all("people") {
		for _, person := range list.all("person") {
			for _, name := range namesOf(person) {
				pairs = append(pairs, name, withheld)
			}
		}
	}
	return people{strings.NewReplacer(pairs...)}
}

// namesOf returns a person's names. IANA lists organizations in the same way, and
// those stay: their name is one word, or that of their organization.
func namesOf(person *node) []string {
	var names []string
	for _, element := range person.all("name") {
		name := plainText(element)
		isOrganization := !strings.Contains(name, " ")
		for _, org := range person.all("org") {
			isOrganization = isOrganization || len(org.children) == 1 && strings.TrimSpace(org.children[0].text) == name
		}
		if !isOrganization {
			names = append(names, name, strings.ReplaceAll(name, " ", "_"))
		}
	}
	return names
}

func (p people) remove(text string) string {
	if strings.ContainsAny(text, "@&") {
		text = addressForm().ReplaceAllString(text, withheld)
	}
	return p.names.Replace(text)
}
