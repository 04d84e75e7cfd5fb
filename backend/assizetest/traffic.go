package assizetest

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/recording"
)

// TryRecord stores records that are written as the API takes them.
func (b *Bench) TryRecord(records ...string) (recording.Recorded, error) {
	var steps []domain.Step
	require.NoError(b.t, json.Unmarshal([]byte("["+strings.Join(records, ",")+"]"), &steps))
	return b.Recorder.Record(b.t.Context(), steps)
}

// Record is TryRecord for any number that are fine.
func (b *Bench) Record(records ...string) {
	b.t.Helper()
	for ; len(records) > 0; records = records[min(len(records), domain.MostSteps):] {
		_, err := b.TryRecord(records[:min(len(records), domain.MostSteps)]...)
		require.NoError(b.t, err)
	}
}

// Traffic is n records, each a session of its own, with ids from PREFIX0 on. more has further members of each.
func Traffic(prefix string, n int, output, more string) []string {
	records := make([]string, n)
	for i := range records {
		records[i] = fmt.Sprintf(`{"id": "%s%d", "inputs": {"question": "%[1]s%d?"}, "output": %q%s}`, prefix, i, output, more)
	}
	return records
}

// Live is the item of a record.
func (b *Bench) Live(recordID string) domain.Item {
	return Must(b.Reader().Item(Must(b.Reader().Records([]string{recordID}))[recordID].ItemID))
}

// CatchUp has the monitor do all that is due.
func (b *Bench) CatchUp() {
	b.t.Helper()
	require.NoError(b.t, b.Monitor.CatchUp(b.t.Context()))
}
