package store

import "assize/backend/domain"

// Datasets lists the datasets, oldest first.
func (r Reader) Datasets() ([]domain.Dataset, error) {
	all, err := list(r, func(d *domain.Dataset) []any { return []any{&d.ID, &d.Name} }, `SELECT id, name FROM datasets ORDER BY id`)
	for i := 0; i < len(all) && err == nil; i++ {
		all[i].Items, err = r.counted(part{table: "dataset_items"}, `SELECT count(*) FROM dataset_items WHERE dataset_id = ?`, all[i].ID)
	}
	return all, err
}

// DatasetNamed finds a dataset by its name.
func (r Reader) DatasetNamed(name string) (domain.Dataset, error) {
	all, err := r.Datasets()
	if err != nil {
		return domain.Dataset{}, err
	}
	return domain.Named("dataset", name, all, func(d domain.Dataset) string { return d.Name })
}

// DatasetName is what a dataset is called.
func (r Reader) DatasetName(id int64) (name string, err error) {
	err = r.scan(`SELECT name FROM datasets WHERE id = ?`, []any{id}, &name)
	return name, err
}

// DatasetsOf names the datasets that each of the items is in.
func (r Reader) DatasetsOf(itemIDs []int64) (map[int64][]string, error) {
	var itemID int64
	var name string
	names := map[int64][]string{}
	return names, r.each(`SELECT item_id, name FROM datasets d CROSS JOIN dataset_items ON dataset_id = d.id
		WHERE item_id`+inList+` ORDER BY d.id`, []any{idList(itemIDs)}, []any{&itemID, &name},
		func() { names[itemID] = append(names[itemID], name) })
}

// Fingerprints gives a dataset's items by fingerprint, oldest first. A dataset that does not exist has none.
func (r Reader) Fingerprints(dataset string) (map[[16]byte][]int64, error) {
	var id int64
	var fingerprint []byte
	items := map[[16]byte][]int64{}
	return items, r.each(`SELECT i.id, fingerprint FROM datasets d
		JOIN dataset_items ON dataset_id = d.id JOIN items i ON i.id = item_id WHERE name_key = ? ORDER BY item_id`,
		[]any{domain.NameKey(dataset)}, []any{&id, &fingerprint}, func() {
			var key [16]byte
			copy(key[:], fingerprint)
			items[key] = append(items[key], id)
		})
}

// AddToDataset puts items in a dataset, which it makes if need be.
func (t *Tx) AddToDataset(name string, itemIDs []int64) error {
	key := domain.NameKey(name)
	if err := t.exec(`INSERT INTO datasets (name, name_key) SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM datasets WHERE name_key = ?2)`, name, key); err != nil {
		return err
	}
	t.touch("dataset_items", 0)
	return t.exec(`INSERT OR IGNORE INTO dataset_items (dataset_id, item_id)
		SELECT d.id, added.value FROM datasets d, json_each(?) added WHERE name_key = ?`, idList(itemIDs), key)
}
