package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assize/backend/domain"
)

// Occasion is why a backup was made.
type Occasion string

// The occasions.
const (
	Daily          Occasion = "daily"
	OnRequest      Occasion = "on request"
	BeforeUpgrade  Occasion = "before an upgrade"
	BeforeDeleting Occasion = "before deleting"
	BeforeRestore  Occasion = "before a restore"
	// OfEarlierFile is the last backup of a benchmark whose path a new one has taken.
	OfEarlierFile Occasion = "of an earlier file"
)

// Backup is a checked copy of a benchmark. Its file's name is its ID and its occasion.
type Backup struct {
	ID       string    `json:"id"`
	Time     time.Time `json:"time"`
	Occasion Occasion  `json:"occasion"`
	Bytes    int64     `json:"bytes"`
	Path     string    `json:"path"`
}

const backupID = "20060102-150405.000"

// Backups is the series of one benchmark. It goes by the file's path, since a damaged file can tell nothing else.
type Backups struct {
	Folder string
	of     file
}

// BackupsOf finds the series of the benchmark at a path, in the folder that has all of a user's.
func BackupsOf(path, folder string) (Backups, error) {
	path, err := filepath.Abs(path)
	// A link is followed, even to a file that is gone, so that a restore replaces the file and not the link.
	for range 8 {
		if parent, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(parent, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		} else if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return Backups{filepath.Join(folder, fmt.Sprintf("%.40s %016x", NameOf(path), domain.StableHash(path))), file(path)}, err
}

// List has the latest first.
func (b Backups) List() ([]Backup, error) {
	entries, err := os.ReadDir(b.Folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	all := []Backup{}
	for _, entry := range slices.Backward(entries) {
		name, whole := strings.CutSuffix(entry.Name(), Extension)
		id, occasion, _ := strings.Cut(name, " ")
		made, misnamed := time.Parse(backupID, id)
		if info, err := entry.Info(); whole && misnamed == nil && err == nil {
			all = append(all, Backup{id, made, Occasion(occasion), info.Size(), filepath.Join(b.Folder, entry.Name())})
		}
	}
	return all, nil
}

func (b Backups) pathOf(id string, occasion Occasion) string {
	return filepath.Join(b.Folder, id+" "+string(occasion)+Extension)
}

// Exist reports whether there is any.
func (b Backups) Exist() bool {
	all, _ := b.List()
	return len(all) > 0
}

// succeed marks the last backup of a predecessor, which the next daily ones would otherwise push out.
func (b Backups) succeed() error {
	all, _ := b.List()
	if len(all) == 0 {
		return nil
	}
	return os.Rename(all[0].Path, b.pathOf(all[0].ID, OfEarlierFile))
}

// Take makes a backup, and thins the series.
func (b Backups) Take(ctx context.Context, occasion Occasion) (made Backup, err error) {
	err = b.of.connected(patience, func(db *sql.DB) error {
		made, err = b.take(ctx, db, occasion)
		return err
	})
	return made, err
}

// TakeDaily makes a backup if the latest is a day old, and the benchmark has changed since.
func (b Backups) TakeDaily(ctx context.Context) error {
	all, err := b.List()
	// A wrong clock may have dated some in the future.
	all = slices.DeleteFunc(all, func(backup Backup) bool { return backup.Time.After(time.Now()) })
	if err == nil && (len(all) == 0 || time.Since(all[0].Time) >= 24*time.Hour && b.of.changedSince(all[0].Time)) {
		_, err = b.Take(ctx, Daily)
	}
	return err
}

func (f file) changedSince(t time.Time) bool {
	return slices.ContainsFunc([]string{"", "-wal"}, func(ending string) bool {
		info, err := os.Stat(string(f) + ending)
		return err == nil && info.Size() > 0 && info.ModTime().After(t)
	})
}

func (b Backups) take(ctx context.Context, db *sql.DB, occasion Occasion) (Backup, error) {
	now := time.Now().UTC().Truncate(time.Millisecond)
	made := Backup{ID: now.Format(backupID), Time: now, Occasion: occasion}
	made.Path = b.pathOf(made.ID, occasion)
	if err := os.MkdirAll(b.Folder, 0o700); err != nil {
		return made, domain.Errorf(domain.Invalid, "The folder for backups cannot be made (%w). Set ASSIZE_HOME to a folder that you can write to.", err)
	}
	err := b.of.copy(ctx, db, made.Path, func(draft string) error {
		if info, err := os.Stat(draft); err == nil {
			made.Bytes = info.Size()
		}
		return place(draft, made.Path)
	})
	if err == nil {
		b.thin(made)
	}
	return made, err
}

// thin also clears away what a killed backup left. What cannot be removed now will be tried again.
func (b Backups) thin(latest Backup) {
	all, _ := b.List()
	// The latest stays even where a wrong clock has dated others after it.
	for _, old := range surplus(all, latest.Time) {
		if old.ID != latest.ID {
			_ = os.Remove(old.Path)
		}
	}
	entries, _ := os.ReadDir(b.Folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), draftPrefix) && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(b.Folder, entry.Name()))
		}
	}
}

// surplus is what a series, latest first, can do without. Periods with no backup don't count, so a pause loses none.
func surplus(all []Backup, now time.Time) (old []Backup) {
	const always, mostBytes = 3, 5 << 30
	rules := []struct {
		left   int
		period func(time.Time) string
		last   string
	}{
		{left: 5, period: time.Time.String},
		{left: 7, period: func(t time.Time) string { return t.Format(time.DateOnly) }},
		{left: 4, period: func(t time.Time) string { return fmt.Sprint(t.ISOWeek()) }},
		{left: 3, period: func(t time.Time) string { return t.Format("2006-01") }},
	}
	var bytes int64
	for i, backup := range all {
		wanted := backup.Occasion != Daily && backup.Time.After(now.AddDate(0, 0, -30))
		// What a restore replaced may be the only copy of the newest work.
		needed := i < always || wanted && backup.Occasion == BeforeRestore
		for r := range rules {
			if rule, period := &rules[r], rules[r].period(backup.Time); rule.left > 0 && period != rule.last {
				rule.left, rule.last, wanted = rule.left-1, period, true
			}
		}
		if needed || wanted && bytes+backup.Bytes <= mostBytes {
			bytes += backup.Bytes
		} else {
			old = append(old, backup)
		}
	}
	return old
}
