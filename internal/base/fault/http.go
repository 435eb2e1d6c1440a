package fault

import (
	"context"
	"errors"
)

// These are net/http's, which search must not import.
const (
	statusBadRequest          = 400
	statusNotFound            = 404
	statusInternalServerError = 500
	statusServiceUnavailable  = 503
)

// HTTPStatus returns the HTTP status that reports err.
func HTTPStatus(err error) int {
	switch kind := KindOf(err); {
	case kind == Usage:
		return statusBadRequest
	case kind == NotFound:
		return statusNotFound
	case kind == Unavailable, errors.Is(err, context.DeadlineExceeded):
		return statusServiceUnavailable
	}
	return statusInternalServerError
}
