package record

// A Member is an RFC of a BCP, STD or FYI.
type Member struct {
	Series string `json:"series"`
	Doc    string `json:"doc"`
	Title  string `json:"title"`
}
