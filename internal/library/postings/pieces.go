package postings

// A pieceLog gathers the pieces of many terms' lists in the order in which they come. Unlike
// a slice for each term it holds no pointers for the collector to follow, and is written in order.
type pieceLog struct {
	data   []byte
	pieces []piece
}

// A piece is the bytes of a log from the end of the piece before.
type piece struct {
	term termID
	end  uint32
}

// endPiece gives a term the bytes that were appended to data since the last piece.
func (l *pieceLog) endPiece(term termID) {
	l.pieces = append(l.pieces, piece{term, uint32(len(l.data))})
}

// termLists holds a list of bytes for each term.
type termLists struct {
	data []byte
	ends []uint32 // in data, by termID
}

func (l termLists) of(term termID) []byte {
	if int(term) >= len(l.ends) {
		return nil
	}
	return l.data[l.ends[term-1]:l.ends[term]]
}

// take empties the log, and returns each term's pieces joined. Every termID is below termCount.
func (l *pieceLog) take(termCount int) termLists {
	next := make([]uint32, termCount+1) // first the size of the list before, then where each list goes on
	start := uint32(0)
	for _, p := range l.pieces {
		next[p.term+1] += p.end - start
		start = p.end
	}
	for term := range termCount {
		next[term+1] += next[term]
	}
	joined := make([]byte, len(l.data))
	start = 0
	for _, p := range l.pieces {
		next[p.term] += uint32(copy(joined[next[p.term]:], l.data[start:p.end]))
		start = p.end
	}
	l.data = l.data[:0]
	l.pieces = l.pieces[:0]
	return termLists{joined, next}
}
