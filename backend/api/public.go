package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"assize/backend/workspace"
)

// PublicPrefix opens the paths of the API for users' programs.
const PublicPrefix = "/v1/"

type benchmarkKey struct{}

// Public is the API for users' programs. It has routes of its own, so that a key reaches none of the app's.
func (h *Handler) Public() http.Handler {
	mux, settings := http.NewServeMux(), config(h.Version)
	settings.OpenAPIPath = PublicPrefix + "openapi"
	settings.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	settings.Security = []map[string][]string{{"key": {}}}
	publicTestRoutes(humago.New(mux, settings))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && strings.HasPrefix(r.URL.Path, settings.OpenAPIPath) {
			mux.ServeHTTP(w, r)
			return
		}
		// The key is checked before any of the body is read.
		err := h.Workspace.Use(r.Context(), "", func(ctx context.Context, b *workspace.Benchmark) error {
			keys, err := b.Keys(ctx, h.Workspace.Home)
			if err != nil {
				return err
			}
			holder, err := keys.Holder(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
			if err == nil && holder == "" {
				err = huma.Error401Unauthorized("That is not a key to the benchmark that is open. Make one with `assize keys add`, or in Settings.")
			} else if err == nil {
				mux.ServeHTTP(w, r.WithContext(context.WithValue(ctx, benchmarkKey{}, b)))
			}
			return err
		})
		if errors.Is(err, workspace.ErrNoneOpen) {
			err = huma.Error503ServiceUnavailable("Assize has no benchmark open. Open one, and try again.")
		}
		if err != nil {
			writeProblem(w, err)
		}
	})
}

// publicRoute adds a route that works on the benchmark whose key was given.
func publicRoute[In, Out any](api huma.API, operation huma.Operation, call func(context.Context, *workspace.Benchmark, *In) (Out, error)) {
	operation.MaxBodyBytes = maxRequest
	huma.Register(api, operation, func(ctx context.Context, in *In) (*reply[Out], error) {
		out, err := call(ctx, ctx.Value(benchmarkKey{}).(*workspace.Benchmark), in)
		if err != nil {
			return nil, problemOf(err)
		}
		return &reply[Out]{Body: out}, nil
	})
}
