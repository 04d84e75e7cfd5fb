package api_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
)

func BenchmarkRecord(b *testing.B) {
	for _, size := range []int{1, 100} {
		b.Run(fmt.Sprint(size, " a request"), func(b *testing.B) {
			a := newApp(b, nil)
			a.start(at.Items(1)...)
			call, records := a.program(a.call("keys/add", `{"name": "app"}`).Get("key").Str), make([]string, size)
			for b.Loop() {
				for i := range records {
					id := rand.Text()
					records[i] = fmt.Sprintf(`{"id": %q, "inputs": {"question": %q}, "output": %q, "model": "m", "latency_ms": 812, "output_tokens": 90, "scores": {"liked": true}}`,
						id, strings.Repeat(id+" ", 7), strings.Repeat(id+" ", 26))
				}
				code, _ := call("POST", "/v1/records", `{"records": [`+strings.Join(records, ",")+`]}`)
				require.Equal(b, http.StatusOK, code)
			}
			b.ReportMetric(float64(b.N*size)/b.Elapsed().Seconds(), "records/s")
		})
	}
}
