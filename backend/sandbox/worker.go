package sandbox

import (
	"bufio"
	"encoding/json"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"syscall"
	"time"

	"assize/backend/domain"
)

const workerFlag = "--sandbox-worker"

// Any program that can run code can be its own worker, a test too, and is that before it is anything else.
func init() {
	if len(os.Args) == 4 && os.Args[1] == workerFlag {
		work(domain.Language(os.Args[2]), os.Args[3])
		os.Exit(1)
	}
}

// worker stands between an engine and the parent. The engine's harness sends it messages, and
// never holds the pipes: the most that code can do by posing as the harness is to answer its own item.
type worker struct {
	lines   chan []byte
	out     *json.Encoder
	began   time.Time
	printed int
	// collectAt is the size of heap at which its garbage is next collected.
	collectAt uint64
}

func work(language domain.Language, cache string) {
	// Those are for the parent, which then ends its workers.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	runtime.GOMAXPROCS(max(runtime.NumCPU(), 3))
	w := &worker{lines: make(chan []byte, ahead+1), out: json.NewEncoder(os.Stdout)}
	go w.listen()
	var err error
	if language == domain.Python {
		err = runPython(w, cache)
	} else {
		err = runJavaScript(w)
	}
	if err != nil && w.began.IsZero() {
		w.send(report{Type: failedType, Text: err.Error()})
	}
}

// listen never waits for the engine, so it always sees the parent go, however that went.
func (w *worker) listen() {
	for in := bufio.NewReaderSize(os.Stdin, 64<<10); ; {
		line, err := in.ReadBytes('\n')
		if err != nil {
			os.Exit(0)
		}
		w.lines <- line
	}
}

func (w *worker) send(r report) {
	if w.out.Encode(r) != nil {
		os.Exit(0)
	}
}

// Write takes what the code prints.
func (w *worker) Write(text []byte) (int, error) {
	if room := Stated.PrintedBytes - w.printed; len(text) <= room {
		w.send(report{Type: printedType, Text: string(text)})
	} else if room >= 0 {
		w.send(report{Type: printedType, Text: strings.ToValidUTF8(string(text[:room]), "") + "\n[The rest was cut.]"})
	}
	w.printed = min(w.printed+len(text), Stated.PrintedBytes+1)
	return len(text), nil
}

// exchange answers a harness's message with a line of JSON. "?" opens a helper's
// call. "=" opens a report, which is answered with the code at first, and from then on with an item.
func (w *worker) exchange(message string) []byte {
	defer w.tidy()
	if call, ok := strings.CutPrefix(message, "?"); ok {
		defer w.watchMemory()()
		return append([]byte(domain.JSON(help(call))), '\n')
	}
	var r report
	if json.Unmarshal([]byte(strings.TrimPrefix(message, "=")), &r) != nil || r.Type == printedType {
		r = report{Type: failedType, Text: "The code broke the sandbox's own workings, so its answer could not be read."}
	}
	r.Type, r.Text, r.Rationale = domain.Excerpt(r.Type, 60), cut(r.Text, 500), cut(r.Rationale, Stated.RationaleCharacters)
	if !w.began.IsZero() {
		r.Seconds = time.Since(w.began).Seconds()
	}
	w.send(r)
	line := <-w.lines
	w.began, w.printed = time.Now(), 0
	return line
}

func cut(text string, characters int) string {
	if len(text) > characters {
		if letters := []rune(text); len(letters) > characters {
			return string(letters[:characters-1]) + "…"
		}
	}
	return text
}

// tidy collects garbage between calls, and leaves the collector off. It cannot interrupt compiled
// Python, so one that began during an endless loop would stop every goroutine for good, listen too.
func (w *worker) tidy() {
	if heap() >= w.collectAt {
		debug.SetGCPercent(-1)
		runtime.GC()
		w.collectAt = heap() + 16<<20
	}
}

func heap() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// watchMemory holds a helper, which is Go, to the code's own allowance.
func (w *worker) watchMemory() (stop func()) {
	const interval = 20 * time.Millisecond
	limit, over := w.collectAt+uint64(Stated.Megabytes)<<20, make(chan struct{})
	timer := time.AfterFunc(interval, func() {
		for heap() < limit {
			select {
			case over <- struct{}{}:
				return
			case <-time.After(interval):
			}
		}
		w.send(report{Type: memoryType})
		os.Exit(1)
	})
	return func() {
		if !timer.Stop() {
			<-over
		}
	}
}
