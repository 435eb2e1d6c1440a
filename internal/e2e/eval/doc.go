// Package eval is `make eval`. It asks a library the labelled cases of
// testdata/eval, and compares each outcome with the one in record.tsv there.
package eval
