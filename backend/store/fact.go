package store

import "context"

// About is what a reader of the benchmark should know first, such as where its labels came from.
func (r Reader) About() (about string, err error) {
	err = r.scan(`SELECT coalesce((SELECT value FROM facts WHERE name = 'about'), '')`, nil, &about)
	return about, err
}

// SetAbout replaces About.
func (t *Tx) SetAbout(about string) error {
	return t.exec(`INSERT OR REPLACE INTO facts (name, value) VALUES ('about', ?)`, about)
}

// Location is the benchmark's path and identity, so that neither a copy nor a successor in its place is taken for it.
func (s *Store) Location(ctx context.Context) (string, error) {
	var identity string
	err := s.Read(ctx).scan(`SELECT value FROM facts WHERE name = 'identity'`, nil, &identity)
	return s.Path() + "#" + identity, err
}
