package model2vec

import "golang.org/x/sys/cpu"

// addRows is addRowsPortable, to the bit. Every id must have a row.
func addRows(sum, rows []float32, ids []int32) {
	const columns = 64 // that eight registers hold
	if !cpu.X86.HasAVX2 || len(sum)%columns != 0 || len(ids) == 0 {
		addRowsPortable(sum, rows, ids)
		return
	}
	for i := 0; i < len(sum); i += columns {
		add64Columns(&sum[i], &rows[i], 4*len(sum), ids)
	}
}

//go:noescape
func add64Columns(sum, rows *float32, stride int, ids []int32)
