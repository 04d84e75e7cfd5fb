package store

// RecordEntry is the metadata entry of a test run's output that has the id which its sender knows it by.
const RecordEntry = "record_id"

// OutputKnownAs finds the latest output with that entry, or gives 0.
func (r Reader) OutputKnownAs(recordID string) (itemID int64, err error) {
	err = r.scan(`SELECT coalesce(max(output_id), 0) FROM run_cases CROSS JOIN item_texts t ON t.id = output_id
		WHERE nullif(metadata, '') ->> ? = ?`, []any{RecordEntry, recordID}, &itemID)
	return itemID, err
}
