//go:build !amd64

package model2vec

func addRows(sum, rows []float32, ids []int32) { addRowsPortable(sum, rows, ids) }
