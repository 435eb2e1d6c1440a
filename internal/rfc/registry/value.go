package registry

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"strconv"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
)

// A Range is the numbers from Low to High, both included.
type Range struct{ Low, High int64 }

// Contains reports whether n lies in r.
func (r Range) Contains(n int64) bool { return r.Low <= n && n <= r.High }

// bytePairForm matches "0x13,0x01", "0x00 0x29", "0xFF,0x00-FF" and "0x8B-99,*".
var bytePairForm = lazy.Regexp(`^0x(\w\w)(?:-(?:0x)?(\w\w))?[, ] ?(?:0x(\w\w)(?:-(?:0x)?(\w\w))?|\*)$`)

// ParseNumber reads "4865", "0x1301", "0b101", "-7" or the byte pair "0x13,0x01".
// A zero in front does not make a number octal.
func ParseNumber(text string) (n int64, ok bool) {
	text = strings.ToLower(text)
	pair, isPair := parseBytePair(text)
	if isPair {
		return pair.Low, pair.Low == pair.High
	}
	n, err := parseInteger(text)
	return n, err == nil
}

func parseInteger(text string) (int64, error) {
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0b") {
		return strconv.ParseInt(text, 0, 64)
	}
	return strconv.ParseInt(text, 10, 64)
}

func parseBytePair(text string) (Range, bool) {
	if !strings.ContainsAny(text, ", ") {
		return Range{}, false
	}
	m := bytePairForm().FindStringSubmatch(text)
	if m == nil {
		return Range{}, false
	}
	first, firstOK := parseByteRange(m[1], m[2])
	second, secondOK := parseByteRange(m[3], m[4])
	return Range{first.Low<<8 | second.Low, first.High<<8 | second.High}, firstOK && secondOK
}

// parseByteRange reads one or two hex bytes. None stands for any byte.
func parseByteRange(low, high string) (Range, bool) {
	if low == "" {
		return Range{0, math.MaxUint8}, true
	}
	if high == "" {
		high = low
	}
	from, fromErr := strconv.ParseInt(low, 16, 64)
	to, toErr := strconv.ParseInt(high, 16, 64)
	return Range{from, to}, fromErr == nil && toErr == nil
}

var (
	rangeForm     = lazy.Regexp(`^(-?\w+) ?(?:-|–|\.\.\.?| to | through ) ?(-?\w+|2\^\d+ ?- ?1)$`)
	openRangeForm = lazy.Regexp(`^(?:(less than|<|greater than|>) ?(-?\w+)|(\w+) ?(?:and (?:up|above|higher|greater)|\+|\.\.\.))$`)
)

// Ranges returns the numbers that an entry's value stands for, or nil if it is not numeric.
func Ranges(value string) []Range {
	value, _, _ = strings.Cut(strings.ToLower(value), "(") // as in "0 (0x0001)"
	value = strings.TrimSpace(value)
	value = strings.TrimPrefix(strings.TrimPrefix(value, "bits "), "bit ")
	if pair, ok := parseBytePair(value); ok {
		return []Range{pair}
	}
	var ranges []Range
	for part := range strings.SplitSeq(value, ",") {
		r, ok := parseRange(strings.TrimSpace(part))
		if !ok {
			return nil
		}
		ranges = append(ranges, r)
	}
	return ranges
}

func parseRange(text string) (Range, bool) {
	if text == "" || ascii.IsLetter(text[0]) && !strings.Contains(text, " than ") {
		return Range{}, false
	}
	if n, err := parseInteger(text); err == nil {
		return Range{n, n}, true
	}
	if m := rangeForm().FindStringSubmatch(text); m != nil {
		return parseEnds(m[1], m[2])
	}
	m := openRangeForm().FindStringSubmatch(text)
	if m == nil {
		return Range{}, false
	}
	n, err := parseInteger(m[2] + m[3])
	switch m[1] {
	case "less than", "<":
		return Range{math.MinInt64, n - 1}, err == nil
	case "greater than", ">":
		return Range{n + 1, math.MaxInt64}, err == nil
	}
	return Range{n, math.MaxInt64}, err == nil
}

// parseEnds reads the ends of a range. An end past 63 bits is the largest number.
func parseEnds(low, high string) (Range, bool) {
	from, err := parseInteger(low)
	if err != nil {
		return Range{}, false
	}
	var power uint
	if _, err := fmt.Sscanf(high, "2^%d", &power); err == nil {
		return Range{from, 1<<min(power, 63) - 1}, true
	}
	if strings.HasPrefix(low, "0x") && !strings.HasPrefix(high, "0x") { // as in "0x0a-0f"
		high = "0x" + high
	}
	to, err := parseInteger(high)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return Range{}, false
	}
	return Range{min(from, to), max(from, to)}, true
}

// RangeOf returns the range of the entry's value that holds n.
func (e *Entry) RangeOf(n int64) (Range, bool) {
	for _, r := range Ranges(e.Value) {
		if r.Contains(n) {
			return r, true
		}
	}
	return Range{}, false
}

// Decimal returns a value that IANA writes in hex or as a byte pair in decimal, and "" for any other.
func (e *Entry) Decimal() string {
	ranges := Ranges(e.Value)
	switch {
	case len(ranges) != 1 || !strings.HasPrefix(e.Value, "0x") || ranges[0].High == math.MaxInt64:
		return ""
	case ranges[0].Low == ranges[0].High:
		return strconv.FormatInt(ranges[0].Low, 10)
	}
	return fmt.Sprintf("%d-%d", ranges[0].Low, ranges[0].High)
}

// ParseBlock reads an IP address or a prefix. An address is a block of one.
func ParseBlock(text string) (netip.Prefix, bool) {
	if !strings.ContainsAny(text, ".:") {
		return netip.Prefix{}, false
	}
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen()), true
	}
	block, err := netip.ParsePrefix(text)
	return block, err == nil
}

// BlockOf returns the block of the entry's value that holds all of the given one.
func (e *Entry) BlockOf(inner netip.Prefix) (netip.Prefix, bool) {
	for part := range strings.SplitSeq(e.Value, ",") {
		block, ok := ParseBlock(strings.TrimSpace(part))
		if ok && block.Bits() <= inner.Bits() && block.Contains(inner.Addr()) {
			return block, true
		}
	}
	return netip.Prefix{}, false
}
