package sandbox

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"assize/backend/domain"
)

// ahead is how many items a worker is sent before it has answered the first of them.
const ahead = 16

// process is a worker, as its parent sees it.
type process struct {
	cmd *exec.Cmd
	in  *bufio.Writer
	out *bufio.Reader
	// ready is closed once the engine has started, or has failed to, for that cause.
	ready   chan struct{}
	cause   error
	stopped atomic.Bool
	ending  sync.Once
}

func start(language domain.Language) *process {
	p := &process{ready: make(chan struct{})}
	err := p.launch(language)
	go func() {
		defer close(p.ready)
		if err == nil {
			defer time.AfterFunc(startLimit, p.stop).Stop()
			var first report
			if first, err = p.read(); first.Type == failedType {
				err = errors.New(first.Text)
			}
		}
		if err != nil {
			p.stop()
			p.cause = domain.Errorf(domain.Unavailable, "%s could not be started: %w", language.Name(), err)
		}
	}()
	return p
}

func (p *process) launch(language domain.Language) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// With no folder for it, Python is compiled at each start.
	cache, err := os.UserCacheDir()
	if err == nil {
		cache = filepath.Join(cache, "assize", "python")
	}
	p.cmd = exec.CommandContext(context.Background(), self, workerFlag, string(language), cache)
	p.cmd.Env = []string{}
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	p.in, p.out = bufio.NewWriterSize(in, 64<<10), bufio.NewReader(out)
	return cmp.Or(inErr, outErr, p.cmd.Start())
}

func (p *process) await(ctx context.Context) error {
	select {
	case <-p.ready:
		return p.cause
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *process) stop() {
	p.stopped.Store(true)
	p.ending.Do(func() {
		if p.cmd != nil && p.cmd.Process != nil {
			_ = p.cmd.Process.Kill()
			_ = p.cmd.Wait()
		}
	})
}

// read gathers what was printed into an item's last report. It keeps that if the worker ends first.
func (p *process) read() (report, error) {
	var printed strings.Builder
	for {
		var r report
		line, err := p.out.ReadBytes('\n')
		if err == nil {
			err = json.Unmarshal(line, &r)
		}
		if r.printed = printed.String(); err != nil || r.Type != printedType {
			return r, err
		}
		printed.WriteString(r.Text)
	}
}

// converse sends lines, and hands over the report on each. It returns early, with the worker
// stopped, after reporting the item that ended it, or at an error.
func (p *process) converse(ctx context.Context, lines []Variables, limit time.Duration, found func(report) error) error {
	defer context.AfterFunc(ctx, p.stop)()
	var late atomic.Bool
	deadline := time.AfterFunc(limit, func() { late.Store(true); p.stop() })
	defer deadline.Stop()
	for done, sent := 0, 0; done < len(lines); done++ {
		began := time.Now()
		deadline.Reset(limit)
		if sent-done <= ahead/2 {
			// A failure to write shows as one to read.
			for ; sent < len(lines) && sent-done < ahead; sent++ {
				_, _ = p.in.Write(lines[sent])
				_ = p.in.WriteByte('\n')
			}
			_ = p.in.Flush()
		}
		r, err := p.read()
		inTime := deadline.Stop()
		if ctx.Err() != nil {
			p.stop()
			return ctx.Err()
		}
		if err != nil {
			r = report{Type: failedType, printed: r.printed, Seconds: time.Since(began).Seconds(),
				Text: "The code brought its sandbox down, as very deep recursion can, or made it exit."}
			if late.Load() {
				r.Text = fmt.Sprintf("The code was stopped after %s. Look for an endless loop, or a slow regular expression.", domain.Count(int(limit.Seconds()), "second"))
			}
		}
		// A worker that has run out of memory may hold on to it.
		spent := err != nil || !inTime || r.Type == memoryType
		if err := found(r); err != nil || spent {
			p.stop()
			return err
		}
	}
	return nil
}
