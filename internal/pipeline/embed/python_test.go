//go:build corpus && peers

package embed_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/corpus"
)

// .ci/install-model makes both.
const (
	python    = "../../../.cache/model2vec/bin/python"
	testModel = "../../../.cache/model"
)

var awkward = []string{
	"", " \t\n", "!!!", "naïve café Ångström ΟΔΟΣ İstanbul ǅ ß ẞ", "e\u0301 a\u0323\u0307 \u0301x", "网络协议 ネットワーク 한국어 𠀀𫝀 﨑",
	"zero\u200bwidth soft\u00adhyphen \ufeffmark \u202eturned", "nul\x00byte bell\a del\x7f next\u0085line form\ffeed vertical\vtab",
	"no\u00a0break\u2003em\u3000wide\u2028line", "“quoted” – dash… ¿qué? §9.6 ¶2 a·b €5 ©x 3×4 ½ x² ﬁle Ｆｕｌｌ",
	"👩‍💻 routes 🇺🇳 private\ue000use un\u0378assigned replace\ufffdment", "Привет мир مرحبا שלום हिन्दी ไทย",
	"[UNK] [PAD] a[CLS]b [SEP] [MASK] [unk] ##ing", "SETTINGS_INITIAL_WINDOW_SIZE fc00::/7 $a+b<c=d>e^f`g|h~",
	strings.Repeat("a", 100) + " " + strings.Repeat("b", 101) + " end", strings.Repeat("é", 100) + " end",
	strings.Repeat("+-", 300) + " past the last token", strings.Repeat("☃ a ", 300) + "past the last token",
	strings.Repeat("ü internationalization ", 200) + "past the last letter",
}

func TestVectorsAreThoseOfPython(t *testing.T) {
	texts, numbers := awkward, corpus.Numbers(t, "txt")
	for i := 0; len(texts) < len(awkward)+1000; i += len(numbers) / 340 {
		n := numbers[i%len(numbers)]
		d := segment.Parse(ref.RFC(n), corpus.File(t, n, "txt"), nil)
		for j := 0; j < len(d.Chunks); j += len(d.Chunks)/3 + 1 {
			texts = append(texts, d.Text(d.Chunks[j].Span))
		}
	}
	input, _ := json.Marshal(texts)
	peer := exec.CommandContext(t.Context(), python, "../../model/model2vec/testdata/peer.py", "encode", testModel)
	peer.Stdin, peer.Stderr = bytes.NewReader(input), os.Stderr
	output, err := peer.Output()
	var want [][]float64
	if err != nil || json.Unmarshal(output, &want) != nil || len(want) != len(texts) {
		t.Fatalf("Python gave %d vectors for %d texts: %v; run .ci/install-model", len(want), len(texts), err)
	}
	model, err := embed.OpenModel(t.Context(), testModel)
	if err != nil {
		t.Fatal(err)
	}
	lowest := 1.0
	for i, text := range texts {
		similarity := cosine(model.Embed(text), want[i])
		lowest = min(lowest, similarity)
		if similarity < 0.9999 {
			t.Errorf("cosine %.5f for %.80q", similarity, text)
		}
	}
	t.Logf("lowest cosine of %d: %.8f", len(texts), lowest)
}

func cosine(a []float32, b []float64) float64 {
	var ab, aa, bb float64
	for i, x := range a {
		ab += float64(x) * b[i]
		aa += float64(x * x)
		bb += b[i] * b[i]
	}
	if aa == 0 && bb == 0 {
		return 1
	}
	return ab / max(math.Sqrt(aa*bb), 1e-30)
}
