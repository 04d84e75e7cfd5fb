package store

import (
	"cmp"
	"strings"

	"assize/backend/domain"
	"assize/backend/filter"
)

// Items reads the items that have the ids, in the order of the ids.
func (r Reader) Items(ids []int64) ([]domain.Item, error) {
	return list(r, func(i *domain.Item) []any {
		return []any{&i.ID, &i.SourceID, &i.Case, &i.Split, &i.Target, &i.Synthetic, &i.Step, fromJSON(&i.Inputs), fromJSON(&i.History),
			&i.Output, &i.Reference, fromJSON(&i.Metadata), &i.ToolCalls}
	}, `SELECT i.id, source_id, case_key, split, target, synthetic, step, inputs, history, output, reference, metadata, tool_calls
		FROM json_each(?) wanted CROSS JOIN items i ON i.id = wanted.value CROSS JOIN item_texts t ON t.id = i.id`, idList(ids))
}

// Item reads one item.
func (r Reader) Item(id int64) (domain.Item, error) {
	items, err := r.Items([]int64{id})
	return first("item", items, err)
}

// Identity is all of an item but its text.
type Identity struct {
	ID       int64
	SourceID string
	Case     string
	// Asked is the case that its content alone would give it.
	Asked       string
	Split       domain.Split
	Target      domain.Target
	Synthetic   bool
	Step        domain.StepKind
	HasOutput   bool
	Fingerprint [16]byte
}

// IdentityOf shares no memory with the item's text.
func IdentityOf(item domain.Item) Identity {
	return Identity{item.ID, strings.Clone(item.SourceID), strings.Clone(item.Case), item.DerivedCase(), item.Split, item.Target, item.Synthetic, item.Step, item.Output != nil, item.Fingerprint()}
}

const insertItem = `INSERT INTO items (id, source_id, case_key, asked, split, target, synthetic, step, has_output, fingerprint)`

// AddItem makes an item of the staged text that has its id.
func (t *Tx) AddItem(item Identity) error {
	t.touch("items", 0)
	return t.add(insertItem, `(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		item.ID, item.SourceID, item.Case, item.Asked, string(item.Split), string(item.Target), item.Synthetic, string(item.Step), item.HasOutput, item.Fingerprint[:])
}

// PutItem adds one item, which has its case and split, to a dataset. It gives the item's id.
func (t *Tx) PutItem(item domain.Item, dataset string) (int64, error) {
	ids, err := t.PutItems([]domain.Item{item}, dataset)
	return first("item", ids, err)
}

// PutItems is PutItem for many.
func (t *Tx) PutItems(items []domain.Item, dataset string) (ids []int64, err error) {
	texts := make([]domain.Content, len(items))
	for i, item := range items {
		texts[i] = item.Content
	}
	first, err := t.StageTexts(0, texts)
	for i, item := range items {
		item.ID = first + int64(i)
		ids, err = append(ids, item.ID), cmp.Or(err, t.AddItem(IdentityOf(item)))
	}
	if err != nil {
		return nil, err
	}
	if err := t.countFields(items, 1); err != nil || len(ids) == 0 {
		return nil, err
	}
	return ids, t.AddToDataset(dataset, ids)
}

// countFields adds the items to the inventory, or with -1 takes them out.
func (t *Tx) countFields(items []domain.Item, sign int) error {
	var order []domain.FieldCount
	counts := map[domain.FieldCount]int{}
	for _, item := range items {
		for part, name := range item.Present() {
			field := domain.FieldCount{Part: part, Name: name}
			if counts[field] += sign; counts[field] == sign {
				order = append(order, field)
			}
		}
	}
	for _, field := range order {
		if err := t.CountField(domain.FieldCount{Part: field.Part, Name: field.Name, Items: counts[field]}); err != nil {
			return err
		}
	}
	return nil
}

// Identities lists the items that pass a filter, oldest first, without their fingerprints.
func (r Reader) Identities(f filter.Filter) ([]Identity, error) {
	where, args, err := r.compile(f)
	if err != nil {
		return nil, err
	}
	return list(r, func(i *Identity) []any {
		return []any{&i.ID, &i.SourceID, &i.Case, &i.Asked, &i.Split, &i.Target, &i.Synthetic, &i.HasOutput}
	},
		`SELECT id, source_id, case_key, asked, split, target, synthetic, has_output FROM items i WHERE `+where+` ORDER BY id`, args...)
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

// Grouping is what items can share.
type Grouping string

// The groupings. A live session is one case, but only those of its steps that ask the same can share a reference.
const (
	ByCase  Grouping = "case_key"
	ByInput Grouping = "iif(step = '', case_key, asked)"
)

// GroupsOf names each item's group.
func (r Reader) GroupsOf(by Grouping, itemIDs []int64) (map[int64]string, error) {
	var key string
	var id int64
	groups := map[int64]string{}
	return groups, r.each(`SELECT id, `+string(by)+` FROM items WHERE id`+inList, []any{idList(itemIDs)}, []any{&id, &key}, func() { groups[id] = key })
}

// ItemsOfGroups lists each group's items.
func (r Reader) ItemsOfGroups(by Grouping, groups []string) (map[string][]int64, error) {
	var key string
	var id int64
	items := map[string][]int64{}
	return items, r.each(`SELECT `+string(by)+`, id FROM items WHERE `+string(by)+inList, []any{textList(groups)},
		[]any{&key, &id}, func() { items[key] = append(items[key], id) })
}

// Cases gives the split of every case, and the oldest case of each set of inputs.
func (r Reader) Cases() (splits map[string]domain.Split, byAsked map[string]string, _ error) {
	var key, asked string
	var split domain.Split
	splits, byAsked = map[string]domain.Split{}, map[string]string{}
	return splits, byAsked, r.each(`SELECT case_key, asked, split FROM items ORDER BY id DESC`, nil, []any{&key, &asked, &split},
		func() { splits[key], byAsked[asked] = split, key })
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
