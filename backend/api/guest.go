package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"assize/backend/domain"
	"assize/backend/workspace"
)

type guestKey struct{}

type guest struct{ annotator, benchmark string }

// Guest serves one benchmark to invited annotators. It is a handler of its own with
// only the desk's routes, so a route that is added to the app is closed to them.
func (h *Handler) Guest(b *workspace.Benchmark, guests workspace.Guests) http.Handler {
	desk := &Handler{Workspace: h.Workspace, mux: http.NewServeMux(), sharedPath: b.Path()}
	desk.api = humago.New(desk.mux, config(h.Version))
	desk.deskRoutes()
	// The page holds nothing of the user's. A link's token follows its "#", and comes only with the page's calls.
	assets := http.FileServerFS(h.Assets)
	desk.mux.Handle("GET /{$}", assets)
	desk.mux.Handle("GET /assets/", assets)
	key := b.Key()

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			desk.ServeHTTP(w, r)
			return
		}
		annotator, err := guests.Holder(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		_, pattern := desk.mux.Handler(r)
		switch {
		case err != nil || annotator == "":
			http.Error(w, "This link does not work any more, or is not whole. Ask for a new one.", http.StatusUnauthorized)
		case pattern == "":
			http.Error(w, "Your link reaches your own batches, and nothing else.", http.StatusForbidden)
		default:
			desk.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), guestKey{}, guest{annotator, key})))
		}
	})
}

// forGuest keeps the names of files and of other benchmarks out of an error.
func forGuest(err error, reached bool, path string) error {
	if err != nil && (!reached || domain.KindOf(err) == domain.Internal || strings.Contains(err.Error(), path)) {
		return domain.Errorf(domain.Unavailable, "The benchmark cannot be reached just now, so nothing was saved. Tell the person who invited you.")
	}
	return err
}
