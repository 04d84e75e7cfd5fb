package api

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"assize/backend/dialects"
	"assize/backend/domain"
)

const tracesPath = PublicPrefix + "traces"

// tracesOperation only describes the route, whose bodies are OTLP's own.
var tracesOperation = huma.Operation{OperationID: "traces", Method: http.MethodPost, Path: tracesPath, Summary: "Store the spans of an OTLP/HTTP export",
	RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{string(dialects.Protobuf): {}, string(dialects.JSON): {}}},
	Responses:   map[string]*huma.Response{"200": {Description: "An ExportTraceServiceResponse, which counts any spans that were refused"}}}

func otlpRoutes(mux *http.ServeMux) {
	mux.HandleFunc("POST "+tracesPath, func(w http.ResponseWriter, r *http.Request) {
		if err := takeSpans(w, r); err != nil {
			refuse(w, r, err)
		}
	})
}

func takeSpans(w http.ResponseWriter, r *http.Request) error {
	encoding := encodingOf(r)
	if encoding == "" {
		return huma.Error415UnsupportedMediaType(fmt.Sprintf("Send spans as %s or %s, and say which in Content-Type.", dialects.Protobuf, dialects.JSON))
	}
	body, err := bodyOf(w, r)
	if err != nil {
		return err
	}
	steps, err := encoding.Steps(body)
	if err != nil {
		return err
	}
	faults, err := benchmarkOf(r).Recorder.RecordEach(r.Context(), steps)
	if err == nil {
		why := fmt.Sprintf("Assize refused %s, and took any others. For the first: %v", domain.Count(len(faults), "span"), cmp.Or(faults...))
		send(w, http.StatusOK, string(encoding), encoding.Accepted(len(faults), why))
	}
	return err
}

// encodingOf is empty for a request that is in neither.
func encodingOf(r *http.Request) dialects.OTLP {
	media, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if encoding := dialects.OTLP(media); encoding == dialects.Protobuf || encoding == dialects.JSON {
		return encoding
	}
	return ""
}
