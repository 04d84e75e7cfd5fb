package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"golang.org/x/sync/semaphore"

	"assize/backend/workspace"
)

// PublicPrefix opens the paths of the API for users' programs, and FreeplayPrefix those that Freeplay's SDK calls.
const (
	PublicPrefix   = "/v1/"
	FreeplayPrefix = "/api/v2/"
)

// Requests in hand may weigh so much in all. Each weighs its body, and at least a part that limits them to 256.
const mostInHand, leastWeight = 4 * maxRequest, mostInHand / 256

type benchmarkKey struct{}

// Public is the API for users' programs. It has routes of its own, so that a key reaches none of the app's.
func (h *Handler) Public() http.Handler {
	mux, settings := http.NewServeMux(), config(h.Version)
	settings.OpenAPIPath = PublicPrefix + "openapi"
	settings.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	settings.Security = []map[string][]string{{"key": {}}}
	api, inHand := humago.New(mux, settings), semaphore.NewWeighted(mostInHand)
	publicTestRoutes(api)
	publicRecordRoutes(api)
	dialectRoutes(mux)
	api.OpenAPI().AddOperation(new(tracesOperation))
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
				err = admit(inHand, w, r.WithContext(context.WithValue(ctx, benchmarkKey{}, b)), mux)
			}
			return err
		})
		if errors.Is(err, workspace.ErrNoneOpen) {
			err = huma.Error503ServiceUnavailable("Assize has no benchmark open. Open one, and try again.")
		}
		if err != nil {
			refuse(w, r, err)
		}
	})
}

// admit refuses, before its body is read, a request that is too large or one too many.
func admit(inHand *semaphore.Weighted, w http.ResponseWriter, r *http.Request, next http.Handler) error {
	if r.ContentLength >= maxRequest {
		return huma.NewError(http.StatusRequestEntityTooLarge, fmt.Sprintf("A request must be under %d MB. Send less at a time.", maxRequest>>20))
	}
	weight := max(r.ContentLength, leastWeight)
	if r.ContentLength < 0 || r.Header.Get("Content-Encoding") != "" {
		weight = max(weight, maxRequest/4)
	}
	if !inHand.TryAcquire(weight) {
		w.Header().Set("Retry-After", "1")
		status := http.StatusTooManyRequests
		// OTLP allows either, but Python's exporter drops its spans on a 429.
		if r.URL.Path == tracesPath {
			status = http.StatusServiceUnavailable
		}
		return huma.NewError(status, "Assize has more requests in hand than it can take. Nothing was stored; send this again in a second.")
	}
	defer inHand.Release(weight)
	// A sender that stalls must give its place back. A connection that has no deadlines cannot stall.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(time.Minute))
	r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
	next.ServeHTTP(w, r)
	return nil
}

// publicRoute adds a route that works on the benchmark whose key was given.
func publicRoute[In, Out any](api huma.API, operation huma.Operation, call func(context.Context, *workspace.Benchmark, *In) (Out, error)) {
	operation.MaxBodyBytes, operation.BodyReadTimeout = maxRequest, time.Minute
	huma.Register(api, operation, func(ctx context.Context, in *In) (*reply[Out], error) {
		out, err := call(ctx, ctx.Value(benchmarkKey{}).(*workspace.Benchmark), in)
		if err != nil {
			return nil, problemOf(err)
		}
		return &reply[Out]{Body: out}, nil
	})
}
