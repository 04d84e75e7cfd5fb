package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// print writes a result: as JSON if that was asked for, and else as the text.
func (s *session) print(result any, format string, args ...any) error {
	if s.asJSON {
		encoder := json.NewEncoder(s.Out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	_, err := fmt.Fprintln(s.Out, plain(fmt.Sprintf(format, args...)))
	return err
}

// say writes a message. One that cannot be written has nowhere to be reported.
func (s *session) say(format string, args ...any) {
	_, _ = fmt.Fprintln(s.Err, plain(fmt.Sprintf(format, args...)))
}

// plain keeps users' text from steering the terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)
}

// table lays out one line for each thing under a header whose columns are parted by tabs.
func table[T any](header string, things []T, cells func(T) []any) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(w, header)
	for _, thing := range things {
		var line []string
		for _, cell := range cells(thing) {
			line = append(line, strings.Join(strings.Fields(fmt.Sprint(cell)), " "))
		}
		_, _ = fmt.Fprint(w, "\n"+strings.Join(line, "\t"))
	}
	_ = w.Flush()
	return out.String()
}

// bar shows progress on a terminal, and nothing in a log.
func (s *session) bar(title string, options ...progressbar.Option) (show func(done, total int64), finish func()) {
	w := io.Discard
	if file, ok := s.Err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		w = file
	}
	bar := progressbar.NewOptions64(1, append(options, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(plain(title)),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond))...)
	return func(done, total int64) {
		if total > done {
			bar.ChangeMax64(total)
			_ = bar.Set64(done)
		}
	}, func() { _ = bar.Clear() }
}
