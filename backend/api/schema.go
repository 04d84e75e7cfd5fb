package api

import (
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"assize/backend/domain"
)

func init() {
	// Use cases give empty lists, never nil ones.
	huma.DefaultArrayNullable = false
}

// ItemTarget is the shape of a domain.RecordTarget.
type ItemTarget struct {
	Prompt string `json:"prompt,omitempty"`
	Agent  string `json:"agent,omitempty"`
}

type anyJSON struct{}

func (anyJSON) Schema(huma.Registry) *huma.Schema { return &huma.Schema{} }

// config has no documentation page, which would load scripts from the internet.
func config(version string) huma.Config {
	schemas := huma.NewMapRegistry("#/components/schemas/", schemaName)
	schemas.RegisterTypeAlias(reflect.TypeFor[domain.Value](), reflect.TypeFor[anyJSON]())
	schemas.RegisterTypeAlias(reflect.TypeFor[domain.Fields](), reflect.TypeFor[map[string]any]())
	schemas.RegisterTypeAlias(reflect.TypeFor[domain.Turns](), reflect.TypeFor[[]map[string]any]())
	schemas.RegisterTypeAlias(reflect.TypeFor[domain.RecordTarget](), reflect.TypeFor[ItemTarget]())
	return huma.Config{
		OpenAPI:       &huma.OpenAPI{OpenAPI: "3.1.0", Info: &huma.Info{Title: "Assize", Version: version}, Components: &huma.Components{Schemas: schemas}},
		Formats:       huma.DefaultFormats,
		DefaultFormat: "application/json",
	}
}

// schemaName keeps apart two packages' types of one name: stats.Verdict is StatsVerdict.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, pkg := huma.DefaultSchemaNamer(t, hint), path.Base(t.PkgPath())
	if t.PkgPath() == "" || pkg == "domain" || pkg == "api" || strings.EqualFold(pkg, name) || !strings.HasPrefix(t.PkgPath(), "assize/") {
		return name
	}
	return strings.ToUpper(pkg[:1]) + pkg[1:] + name
}
