package store

// About is what a reader of the benchmark should know first, such as where its labels came from.
func (r Reader) About() (about string, err error) {
	err = r.scan(`SELECT coalesce((SELECT value FROM facts WHERE name = 'about'), '')`, nil, &about)
	return about, err
}

// SetAbout replaces About.
func (t *Tx) SetAbout(about string) error {
	return t.exec(`INSERT OR REPLACE INTO facts (name, value) VALUES ('about', ?)`, about)
}

// Identity tells a benchmark from another that was later made in its place. A copy has the same.
func (r Reader) Identity() (identity string, err error) {
	err = r.scan(`SELECT value FROM facts WHERE name = 'identity'`, nil, &identity)
	return identity, err
}
