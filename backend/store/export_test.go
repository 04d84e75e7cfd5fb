package store

// Surplus lets tests thin a series of any age.
var Surplus = surplus

// AddMigration stands in for a later release, until undo is called.
func AddMigration(script string) (undo func()) {
	released := migrations
	migrations = func() []string { return append(released(), script) }
	return func() { migrations = released }
}
