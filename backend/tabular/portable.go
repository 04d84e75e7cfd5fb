package tabular

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
	"assize/backend/portable"
)

const itemsMember = "items"

// eachMember visits each member of a file that is one JSON object, and each of its items on its own.
func eachMember(src Source, visit func(name string, value json.RawMessage) (more bool)) error {
	decoder := json.NewDecoder(src.text())
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('{') {
		return io.EOF
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		name, _ := key.(string)
		if name == itemsMember {
			if opening, err := decoder.Token(); err != nil || opening != json.Delim('[') {
				return errors.Join(err, errors.New(`"items" must be a list`))
			}
		}
		for once := name != itemsMember; once || name == itemsMember && decoder.More(); once = false {
			var value json.RawMessage
			if err := decoder.Decode(&value); err != nil || !visit(name, value) {
				return err
			}
		}
		if name == itemsMember {
			if _, err := decoder.Token(); err != nil {
				return err
			}
		}
	}
	if _, err := decoder.Token(); err != nil {
		return err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more follows its closing brace")
	}
	return nil
}

// IsPortable reports whether the file says that it is a portable benchmark, whether or not it can be read.
func IsPortable(src Source) (is bool) {
	// A member is read whole, and another file's first may be all of it.
	src.Size = min(src.Size, MaxRowBytes)
	// Any other file is told by its own reader what is wrong with it.
	_ = eachMember(src, func(name string, value json.RawMessage) bool {
		is = name == "format" && gjson.ParseBytes(value).Str == portable.Format
		return name != "format"
	})
	return is
}

// ReadPortable reads all of a portable benchmark but its items, which it counts.
func ReadPortable(src Source) (file portable.File, items int, err error) {
	members, repeated := map[string]json.RawMessage{}, ""
	err = eachMember(src, func(name string, value json.RawMessage) bool {
		if name == itemsMember {
			items++
		} else if members[name] != nil {
			repeated = name
		} else {
			members[name] = value
		}
		return true
	})
	head := domain.JSON(members)
	switch version := gjson.ParseBytes(members["version"]); {
	case version.Num > portable.FormatVersion:
		return file, 0, invalid("%s is in version %s of the portable format, and this Assize reads up to version %d. Update Assize, and import it again.", src.Name, version.Raw, portable.FormatVersion)
	case err != nil:
		return file, 0, damagedPortable(src, err)
	case version.Num < 1:
		return file, 0, invalid(`%s does not say which version of the portable format it is in. Put "version": %d back after "format".`, src.Name, portable.FormatVersion)
	case !utf8.ValidString(head):
		return file, 0, invalid("%s is not UTF-8 text. Save it as UTF-8, or export the benchmark again.", src.Name)
	case repeated != "":
		return file, 0, invalid("%s has %q twice. Join the two, or export the benchmark again.", src.Name, repeated)
	}
	decoder := json.NewDecoder(strings.NewReader(head))
	// A misspelt name would otherwise change how an evaluator scores, without a word.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return file, 0, invalid("In %s, %s cannot be a JSON %s. Correct it, or export the benchmark again.", src.Name, wrong.Field, wrong.Value)
		}
		return file, 0, invalid("%s cannot be read: %s. Correct it, or export the benchmark again.", src.Name, strings.TrimPrefix(err.Error(), "json: "))
	}
	return file, items, nil
}

// damagedPortable reads the file once more as a whole, since only that gives the place of a fault.
func damagedPortable(src Source, cause error) error {
	text, _ := io.ReadAll(src.text())
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &struct{}{})); ok {
		return invalid("In %s, line %d is not valid JSON: %w. Correct it, or export the benchmark again.", src.Name, 1+bytes.Count(text[:syntax.Offset], []byte("\n")), syntax)
	}
	return invalid("%s cannot be read: %w. Correct it, or export the benchmark again.", src.Name, cause)
}

// PortableRows is Read for the items of a file that ReadPortable has accepted.
func PortableRows(src Source, known []domain.Criterion) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		criteria, at := existingCriteria(known), place{unit: "item"}
		err := eachMember(src, func(name string, value json.RawMessage) bool {
			if name != itemsMember {
				return true
			}
			at.number++
			row, text, isItem := Row{Place: at.String()}, string(value), false
			line, err := src.objectIn(text, at)
			if err == nil {
				row.Record, isItem, err = nativeRecord(line, criteria)
			}
			return err == nil && !isItem || yield(row, err) && err == nil
		})
		if err != nil {
			yield(Row{}, damagedPortable(src, err))
		}
	}
}
