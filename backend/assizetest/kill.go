package assizetest

import (
	"math/rand/v2"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Kills is how many times each kind of work is killed.
const Kills = 40

// KillAtRandom runs commands until Kills of them have been killed before their end, at moments spread over
// the time that a whole one takes. It checks after each, whole or not.
func KillAtRandom(t testing.TB, next func() *exec.Cmd, check func(finished bool)) {
	random := rand.New(rand.NewPCG(1, 2))
	var whole time.Duration
	for killed := 0; killed < Kills; {
		cmd, began := next(), time.Now()
		require.NoError(t, cmd.Start())
		timer := time.AfterFunc(time.Hour, func() { _ = cmd.Process.Kill() })
		if whole > 0 {
			timer.Reset(time.Duration(random.Int64N(int64(whole))))
		}
		err := cmd.Wait()
		if struck := !timer.Stop(); struck && err != nil {
			killed++
		} else {
			require.NoError(t, err)
			whole = time.Since(began)
		}
		check(err == nil)
	}
}
