package workspace

import (
	"context"
	"time"

	"assize/backend/store"
)

// backUpDaily lasts until the benchmark closes. It first lets the screens load.
func backUpDaily(ctx context.Context, b *Benchmark) error {
	for pause := 10 * time.Second; ; pause = 10 * time.Minute {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
		problem := ""
		if err := b.Backups.TakeDaily(ctx); err != nil {
			problem = err.Error()
		}
		b.backupProblem.Store(problem)
	}
}

// BackupProblem says why the last daily backup failed, if it did.
func (b *Benchmark) BackupProblem() string {
	problem, _ := b.backupProblem.Load().(string)
	return problem
}

// BackUp makes a backup on request.
func (b *Benchmark) BackUp(ctx context.Context) (store.Backup, error) {
	made, err := b.Backups.Take(ctx, store.OnRequest)
	if err == nil {
		b.backupProblem.Store("")
	}
	return made, err
}
