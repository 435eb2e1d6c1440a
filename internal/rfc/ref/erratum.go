package ref

import (
	"strconv"
	"strings"

	"rfcpipe/internal/base/lazy"
)

// An erratum's id, "EID4225", stands where a document's would: only a library knows which RFC it is on.
const erratumPrefix = "EID"

var erratumForm = lazy.Regexp(`(?i)^(?:eid|errat(?:um|a)(?: e?id)?)[ :#-]{0,2}0*([1-9]\d{0,8})$`)

// ErratumNumber returns the number of the erratum that an id names, and 0 for any other id.
func ErratumNumber(doc string) int {
	digits, ok := strings.CutPrefix(doc, erratumPrefix)
	if !ok {
		return 0
	}
	number, _ := strconv.Atoi(digits)
	return number
}

// parseErratum reads "eid4225", "erratum 4225" and "Errata ID: 4225".
func parseErratum(s string) (id string, ok bool) {
	if s == "" || !strings.EqualFold(s[:1], "e") {
		return "", false
	}
	m := erratumForm().FindStringSubmatch(s)
	if m == nil {
		return "", false
	}
	return erratumPrefix + m[1], true
}
