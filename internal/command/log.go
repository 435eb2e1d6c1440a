package command

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"rfcpipe/internal/base/progress"
)

// newLog returns the log on standard error. It draws bars where a person is watching.
func newLog(name string) *progress.Log {
	isWatched := term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("CI") == ""
	if !isWatched {
		return progress.NewLog(os.Stderr, name)
	}
	return progress.NewTerminalLog(os.Stderr, name, func(label string, total int64, bytes bool) progress.Bar {
		return progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
			progressbar.OptionShowCount(), progressbar.OptionShowBytes(bytes), progressbar.OptionSetWidth(20),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	})
}
