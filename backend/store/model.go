package store

// LastDigests gives, by the name that versions use, the digest that each model had when it was last seen.
func (r Reader) LastDigests() (map[string]string, error) {
	var name, digest string
	digests := map[string]string{}
	return digests, r.each(`SELECT name, digest FROM models`, nil, []any{&name, &digest}, func() { digests[name] = digest })
}

// SetDigest records a model's digest.
func (t *Tx) SetDigest(name, digest string) error {
	return t.exec(`INSERT OR REPLACE INTO models (name, digest) VALUES (?, ?)`, name, digest)
}
