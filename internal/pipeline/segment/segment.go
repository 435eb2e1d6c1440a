// Package segment is the stage that gives each text its structure and stores
// that as a Parquet object.
package segment

import (
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/plaintext"
	"rfcpipe/internal/rfc/rfcxml"
)

// Version is part of each work key. Raise it whenever Parse would give another
// structure for the same files.
const Version = 2

// Parse segments a text file. RFCXML, if given and usable, supplies the structure.
func Parse(id string, text, xml []byte) *document.Document {
	lines, formFeeds := document.DecodePages(text)
	d := &document.Document{ID: id, Lines: lines, Structure: plaintext.Parse(lines, formFeeds)}
	if !applyXML(d, xml) {
		d.Citations = cite.Find(d)
	}
	d.Chunks = chunks(d)
	return d
}

func applyXML(d *document.Document, xml []byte) bool {
	if xml == nil {
		return false
	}
	structure, err := rfcxml.Parse(xml, d)
	if err != nil {
		d.Warnings = append(d.Warnings, err.Error())
		return false
	}
	d.Structure = structure
	return true
}
