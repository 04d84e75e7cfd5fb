package importing

import (
	"errors"
	"os"
	"path/filepath"

	"assize/backend/domain"
	"assize/backend/tabular"
)

// Files names what to import by path.
type Files struct {
	Items string
	// Criteria is empty where there is no criteria file.
	Criteria string
}

// With fills in a request from the files, and keeps them open while it is used.
// A folder stands for its items.jsonl and criteria.json.
func (f Files) With(req Request, use func(Request) error) error {
	if info, err := os.Stat(f.Items); err == nil && info.IsDir() {
		beside := filepath.Join(f.Items, "criteria.json")
		if _, err := os.Stat(beside); err == nil && f.Criteria == "" {
			f.Criteria = beside
		}
		f.Items = filepath.Join(f.Items, "items.jsonl")
	}
	if f.Criteria != "" {
		err := withSource(f.Criteria, func(src tabular.Source) (err error) {
			req.Criteria, err = ReadCriteria(src)
			return err
		})
		if err != nil {
			return err
		}
	}
	return withSource(f.Items, func(src tabular.Source) error {
		req.Source = src
		return use(req)
	})
}

func withSource(path string, use func(tabular.Source) error) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return domain.Errorf(domain.Invalid, "%s is not an ordinary file. Save the data to a file, and import that.", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return domain.Errorf(domain.Invalid, "%s cannot be read (%w). Check the path.", path, errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }()
	if info, err = file.Stat(); err != nil {
		return err
	}
	return use(tabular.Source{Name: filepath.Base(path), Data: file, Size: info.Size()})
}
