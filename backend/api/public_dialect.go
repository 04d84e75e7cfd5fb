package api

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"assize/backend/dialects"
	"assize/backend/domain"
	"assize/backend/workspace"
)

// dialectRoutes adds those that other tools call. They have their own bodies and errors, so huma does not serve them.
func dialectRoutes(mux *http.ServeMux) {
	otlpRoutes(mux)
	freeplayRoutes(mux)
}

func benchmarkOf(r *http.Request) *workspace.Benchmark {
	return r.Context().Value(benchmarkKey{}).(*workspace.Benchmark)
}

// bodyOf reads a body, unpacking it up to the size that it could have had unpacked.
func bodyOf(w http.ResponseWriter, r *http.Request) (body []byte, err error) {
	source := r.Body
	switch packing := strings.ToLower(r.Header.Get("Content-Encoding")); packing {
	case "", "identity":
	case "gzip":
		source, err = gzip.NewReader(source)
	default:
		return nil, huma.Error415UnsupportedMediaType(fmt.Sprintf("Assize cannot unpack %q. Use gzip, or no compression.", packing))
	}
	if err == nil {
		body, err = io.ReadAll(http.MaxBytesReader(w, source, maxRequest))
	}
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return nil, huma.NewError(http.StatusRequestEntityTooLarge, fmt.Sprintf("A request must be under %d MB when unpacked. Send less at a time.", maxRequest>>20))
	} else if err != nil {
		return nil, domain.Errorf(domain.Invalid, "The body could not be read (%v). Check its Content-Encoding, and send it again.", err)
	}
	return body, nil
}

// refuse writes an error in the form that the path's callers read.
func refuse(w http.ResponseWriter, r *http.Request, err error) {
	switch problem := problemOf(err); {
	case r.URL.Path == tracesPath:
		encoding := cmp.Or(encodingOf(r), dialects.JSON)
		send(w, problem.GetStatus(), string(encoding), encoding.Failed(problem.Error()))
	case strings.HasPrefix(r.URL.Path, FreeplayPrefix):
		sendJSON(w, problem.GetStatus(), map[string]string{"message": problem.Error()})
	default:
		writeProblem(w, err)
	}
}

func sendJSON(w http.ResponseWriter, status int, body any) {
	send(w, status, "application/json", []byte(domain.JSON(body)))
}

func send(w http.ResponseWriter, status int, media string, body []byte) {
	w.Header().Set("Content-Type", media)
	w.WriteHeader(status)
	_, _ = w.Write(body)
}
