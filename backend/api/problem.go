package api

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"assize/backend/domain"
)

var statuses = map[domain.Kind]int{
	domain.Invalid:     http.StatusBadRequest,
	domain.NotFound:    http.StatusNotFound,
	domain.Conflict:    http.StatusConflict,
	domain.Unavailable: http.StatusServiceUnavailable,
	domain.Internal:    http.StatusInternalServerError,
}

func problemOf(err error) huma.StatusError {
	if problem, ok := errors.AsType[huma.StatusError](err); ok {
		return problem
	}
	return huma.NewError(statuses[domain.KindOf(err)], err.Error())
}

// writeProblem answers as huma does, for the routes that carry files and not JSON.
func writeProblem(w http.ResponseWriter, err error) {
	problem := problemOf(err)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.GetStatus())
	_ = json.NewEncoder(w).Encode(problem)
}
