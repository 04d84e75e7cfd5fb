package store

import (
	"assize/backend/domain"
)

// Items reads the items that have the ids, in the order of the ids.
func (r Reader) Items(ids []int64) ([]domain.Item, error) {
	return list(r, func(i *domain.Item) []any {
		return []any{&i.ID, &i.SourceID, &i.Case, &i.Split, &i.Target, fromJSON(&i.Inputs), fromJSON(&i.History),
			&i.Output, &i.Reference, fromJSON(&i.Metadata), &i.ToolCalls}
	}, `SELECT i.id, source_id, case_key, split, target, inputs, history, output, reference, metadata, tool_calls
		FROM json_each(?) wanted CROSS JOIN items i ON i.id = wanted.value CROSS JOIN item_texts t ON t.id = i.id`, idList(ids))
}

// Item reads one item.
func (r Reader) Item(id int64) (domain.Item, error) {
	items, err := r.Items([]int64{id})
	return first("item", items, err)
}

// Identity is all of an item but its text.
type Identity struct {
	ID          int64
	SourceID    string
	Case        string
	Split       domain.Split
	Target      domain.Target
	HasOutput   bool
	Fingerprint [16]byte
}

// AddItem makes an item of the staged text that has its id.
func (t *Tx) AddItem(item Identity) error {
	return t.exec(`INSERT INTO items (id, source_id, case_key, split, target, has_output, fingerprint) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		item.ID, item.SourceID, item.Case, string(item.Split), string(item.Target), item.HasOutput, item.Fingerprint[:])
}

// SetReference changes or removes an item's reference output, and gives the one that it had.
func (t *Tx) SetReference(itemID int64, reference *string) (earlier *string, err error) {
	if err := t.scan(`SELECT reference FROM item_texts WHERE id = ?`, []any{itemID}, &earlier); err != nil {
		return nil, err
	}
	if (earlier == nil) != (reference == nil) {
		more := map[bool]int{true: 1, false: -1}[earlier == nil]
		if err := t.CountField(domain.FieldCount{Part: domain.ReferencePart, Items: more}); err != nil {
			return nil, err
		}
	}
	return earlier, t.exec(`UPDATE item_texts SET reference = ?1 WHERE id = ?2 AND reference IS NOT ?1`, reference, itemID)
}

// References gives the reference output of each item that has one.
func (r Reader) References(itemIDs []int64) (map[int64]string, error) {
	var id int64
	var text string
	all := map[int64]string{}
	return all, r.each(`SELECT id, reference FROM item_texts WHERE reference IS NOT NULL AND id`+inList, []any{idList(itemIDs)}, []any{&id, &text}, func() { all[id] = text })
}

// CasesOf gives each item's case.
func (r Reader) CasesOf(itemIDs []int64) (map[int64]string, error) {
	var key string
	var id int64
	cases := map[int64]string{}
	return cases, r.each(`SELECT id, case_key FROM items WHERE id`+inList, []any{idList(itemIDs)}, []any{&id, &key}, func() { cases[id] = key })
}

// ItemsOfCases lists each case's items.
func (r Reader) ItemsOfCases(cases []string) (map[string][]int64, error) {
	var key string
	var id int64
	items := map[string][]int64{}
	return items, r.each(`SELECT case_key, id FROM items WHERE case_key`+inList, []any{domain.JSON(append([]string{}, cases...))},
		[]any{&key, &id}, func() { items[key] = append(items[key], id) })
}

// CaseSplits gives the split of every case.
func (r Reader) CaseSplits() (map[string]domain.Split, error) {
	var key string
	var split domain.Split
	splits := map[string]domain.Split{}
	return splits, r.each(`SELECT case_key, split FROM items`, nil, []any{&key, &split}, func() { splits[key] = split })
}

// AnyInSplit reports whether any of the cases is in the split.
func (r Reader) AnyInSplit(cases []string, split domain.Split) (found bool, err error) {
	if len(cases) > 0 {
		err = r.scan(`SELECT EXISTS (SELECT 1 FROM items WHERE split = ? AND case_key`+inList+`)`, []any{string(split), domain.JSON(cases)}, &found)
	}
	return found, err
}

// Inventory says which fields the benchmark's items have.
func (r Reader) Inventory() (inventory domain.Inventory, err error) {
	if err := r.scan(`SELECT count(*) FROM items`, nil, &inventory.Items); err != nil {
		return inventory, err
	}
	inventory.Fields, err = list(r, func(f *domain.FieldCount) []any { return []any{&f.Part, &f.Name, &f.Items} },
		`SELECT part, name, items FROM fields WHERE items > 0 ORDER BY id`)
	return inventory, err
}

// CountField records that more items have a field.
func (t *Tx) CountField(f domain.FieldCount) error {
	return t.exec(`INSERT INTO fields (part, name, items) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET items = items + excluded.items`, string(f.Part), f.Name, f.Items)
}
