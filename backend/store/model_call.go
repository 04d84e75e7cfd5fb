package store

import (
	"database/sql"
	"errors"

	"assize/backend/domain"
)

// CachedReply fills reply from the model call with that key, if there was one.
func (r Reader) CachedReply(key []byte, reply any) (found bool, err error) {
	err = r.scan(`SELECT reply FROM model_calls WHERE key = ?`, []any{key}, fromJSON(reply))
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// CacheReply keeps a model's reply.
func (t *Tx) CacheReply(key []byte, reply any) error {
	return t.exec(`INSERT OR REPLACE INTO model_calls (key, reply) VALUES (?, ?)`, key, domain.JSON(reply))
}
