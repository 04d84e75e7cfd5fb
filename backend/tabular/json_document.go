package tabular

import (
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// objects streams a file's records. A fault that is a spotError leaves the others readable.
type objects = iter.Seq2[jsonLine, error]

// document is where in a JSON file its records are.
type document struct {
	objects
	// lists are those that could hold the records, and list the one that is read. It is empty while the user has to choose.
	lists []string
	list  string
}

// findRecords takes JSON Lines, objects one after another, a list, a list within an object, or an object of columns.
func findRecords(src Source, wanted string) (d document, _ error) {
	s := scanJSON(src)
	if first := s.peek(); first == '[' {
		return document{objects: members(src, nil)}, nil
	} else if first != '{' {
		return document{objects: jsonLines(src)}, nil
	}
	var survey listSurvey
	line := s.line
	survey.object(s, nil)
	spansLines := s.line > line && !gjson.Valid(firstLine(src))
	if s.peek() != 0 || s.err != nil || survey.isRecord || len(survey.paths) == 0 {
		if d.objects = jsonLines(src); spansLines && (s.err == nil || !strings.HasSuffix(strings.TrimSpace(firstLine(src)), "}")) {
			d.objects = members(src, nil)
		}
		if s.peek() == 0 && s.err == nil {
			d.objects = transposed(d.objects)
		}
		return d, nil
	}
	for _, path := range survey.paths {
		d.lists = append(d.lists, strings.Join(path, "."))
	}
	at := slices.IndexFunc(d.lists, func(name string) bool { return domain.NameKey(name) == domain.NameKey(wanted) })
	if at < 0 && wanted != "" {
		return d, invalid("%s has no list %q. Its lists are %s.", src.Name, wanted, quoted(d.lists))
	} else if at < 0 && (len(d.lists) == 1 || len(survey.likely) == 1) {
		at = append(survey.likely, 0)[0]
	}
	if d.objects = members(src, survey.paths[max(at, 0)]); at >= 0 {
		d.list = d.lists[at]
	}
	return d, nil
}

func firstLine(src Source) string {
	for lines := lineScanner(src); lines.Scan(); {
		if strings.HasPrefix(strings.TrimSpace(lines.Text()), "{") {
			return withoutNaN(lines.Text())
		}
	}
	return ""
}

// listSurvey finds the lists of objects in an object, and in its own objects.
type listSurvey struct {
	paths [][]string
	// likely has the places of those whose first member looks like an item.
	likely []int
	// isRecord is set where the object itself has an input or an output.
	isRecord bool
}

func (v *listSurvey) object(s *jsonScanner, path []string) {
	for s.take(); s.more('}'); {
		key := s.key()
		inner := append(slices.Clone(path), key)
		v.isRecord = v.isRecord || len(path) == 0 && (namesText(key) || slices.Contains([]string{"messages", "annotations", "criteria", "context.span_id"}, key))
		switch s.peek() {
		case '{':
			if len(path) == 0 {
				v.object(s, inner)
				continue
			}
		case '[':
			s.take()
			for i := 0; s.more(']'); i++ {
				if raw, _ := s.value(i == 0 && s.peek() == '{'); raw != "" && len(v.paths) < MaxColumns && !tooDeep(raw) {
					if v.paths = append(v.paths, inner); slices.ContainsFunc(gjson.Get(raw, "@keys").Array(), func(key gjson.Result) bool { return namesText(key.Str) }) {
						v.likely = append(v.likely, len(v.paths)-1)
					}
				}
			}
			continue
		}
		s.value(false)
	}
}

func namesText(key string) bool {
	role := roleByName(key)
	return role == RoleInput || role == RoleOutput
}

// members streams the list at a path. With no path it streams the file's own list, or its objects one after another.
func members(src Source, path []string) objects {
	return func(yield func(jsonLine, error) bool) {
		s := scanJSON(src)
		for _, wanted := range path {
			s.peek()
			for s.take(); s.more('}') && s.key() != wanted; {
				s.value(false)
			}
		}
		// Lists that were joined end to end count as one.
		for first := true; s.peek() != 0 && (first || path == nil); first = false {
			inList := s.peek() == '['
			if inList {
				s.take()
			}
			for once := !inList; once || inList && s.more(']'); once = false {
				raw, at := s.value(true)
				if s.err != nil {
					break
				}
				if line, err := src.objectIn(raw, at); !yield(line, err) || isFatal(err) {
					return
				}
			}
		}
		if s.err != nil {
			yield(jsonLine{}, s.err)
		}
	}
}

// transposed makes rows of a lone object whose members are columns: lists of one length, or objects by row number as pandas writes them.
func transposed(all objects) objects {
	return func(yield func(jsonLine, error) bool) {
		for line, err := range all {
			rows := rowsOfColumns(line.object)
			if rows == nil && !yield(line, err) {
				return
			}
			for i, row := range rows {
				if !yield(jsonLine{place{"record", i + 1}, gjson.Parse(domain.JSON(row))}, nil) {
					return
				}
			}
		}
	}
}

func rowsOfColumns(object gjson.Result) (rows []domain.Fields) {
	var index []string
	for name, column := range object.ForEach {
		var keys []string
		for key, cell := range column.ForEach {
			if _, isNumber := domain.Value(key.String()).Number(); column.Type != gjson.JSON || !isNumber || name.Str == "messages" {
				return nil
			}
			if len(keys) == len(rows) {
				rows = append(rows, nil)
			}
			rows[len(keys)], keys = append(rows[len(keys)], domain.Field{Name: name.Str, Value: domain.ValueOf(cell)}), append(keys, key.String())
		}
		if index != nil && !slices.Equal(index, keys) || keys == nil {
			return nil
		}
		index = keys
	}
	return rows
}
