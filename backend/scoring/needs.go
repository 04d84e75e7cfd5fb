package scoring

import (
	"regexp"

	"assize/backend/domain"
	"assize/backend/store"
)

// Needs is what running a version takes, with the versions that it waits for.
type Needs struct {
	// Reference is set where it cannot answer as it should without an item's reference.
	Reference bool
	// Hosts names the servers of its models. Ollama's name is empty.
	Hosts []string
}

var (
	referenceTag = regexp.MustCompile(`reference_output|dataset\.output`)
	// A section shows the reference only to the items that have one.
	referenceSection = regexp.MustCompile(`[#^]\s*(reference_output|dataset\.output)`)
)

func needsReference(d domain.Design) bool {
	if d.Judge != nil && referenceTag.MatchString(d.Judge.Instructions) && !referenceSection.MatchString(d.Judge.Instructions) {
		return true
	}
	d.Judge = nil
	return readsReference(d)
}

// NeedsOf finds them.
func NeedsOf(r store.Reader, versionID int64) (n Needs, _ error) {
	v, _, c, err := r.VersionInContext(versionID)
	if err != nil {
		return n, err
	}
	var awaited []int64
	if n.Reference = needsReference(v.Design); v.Judge != nil {
		n.Hosts = append(n.Hosts, v.Judge.Host)
	}
	if v.Embedder != "" {
		n.Hosts = append(n.Hosts, "")
	}
	if v.Fit != nil {
		awaited = v.Fit.Sources()
	}
	if c.SliceID != 0 {
		slice, err := r.Slice(c.SliceID)
		if err != nil {
			return n, err
		} else if slice.VersionID != 0 {
			awaited = append(awaited, slice.VersionID)
		}
	}
	for _, id := range awaited {
		more, err := NeedsOf(r, id)
		if n.Reference, n.Hosts = n.Reference || more.Reference, append(n.Hosts, more.Hosts...); err != nil {
			return n, err
		}
	}
	return n, nil
}
