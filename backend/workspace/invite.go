package workspace

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"slices"

	"assize/backend/domain"
	"assize/backend/settings"
)

// Guests keeps the tokens that let annotators, or programs, reach one benchmark file.
type Guests struct {
	home settings.Home
	// programs is set for API keys, which no annotator's route takes, and the other way round.
	programs bool
	// benchmark is the file's Location.
	benchmark string
}

// Guests are the benchmark's.
func (b *Benchmark) Guests(ctx context.Context, home settings.Home) (Guests, error) {
	location, err := b.Location(ctx)
	return Guests{home: home, benchmark: location}, err
}

// Keys are the benchmark's API keys, each under its program's name.
func (b *Benchmark) Keys(ctx context.Context, home settings.Home) (Guests, error) {
	g, err := b.Guests(ctx, home)
	g.programs = true
	return g, err
}

func (g Guests) owns(i settings.Invite) bool {
	return i.Benchmark == g.benchmark && i.Program == g.programs
}

func (g Guests) noun() (holder, token string) {
	if g.programs {
		return "the key", "key"
	}
	return "the annotator", "link"
}

func (g Guests) is(annotator string) func(settings.Invite) bool {
	return func(i settings.Invite) bool {
		return g.owns(i) && domain.NameKey(i.Annotator) == domain.NameKey(annotator)
	}
}

func hashOf(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// Invite gives an annotator a new token, which ends any earlier one. It cannot be shown again.
func (g Guests) Invite(annotator string) (token string, err error) {
	holder, _ := g.noun()
	if annotator, err = domain.CleanName(holder, annotator); err != nil {
		return "", err
	}
	token = rand.Text()
	return token, g.home.Change(func(s *settings.Settings) {
		s.Invites = append(slices.DeleteFunc(s.Invites, g.is(annotator)), settings.Invite{Benchmark: g.benchmark, Annotator: annotator, Program: g.programs, Hash: hashOf(token)})
	})
}

// Revoke ends an annotator's token at once.
func (g Guests) Revoke(annotator string) error {
	var had bool
	err := g.home.Change(func(s *settings.Settings) {
		had, s.Invites = slices.ContainsFunc(s.Invites, g.is(annotator)), slices.DeleteFunc(s.Invites, g.is(annotator))
	})
	if err == nil && !had {
		_, token := g.noun()
		err = domain.Errorf(domain.NotFound, "%q has no %s to this benchmark, so none was revoked. Check the name.", annotator, token)
	}
	return err
}

// Invited names those who have a token.
func (g Guests) Invited() ([]string, error) {
	s, err := g.home.Load()
	names := []string{}
	for _, invite := range s.Invites {
		if g.owns(invite) {
			names = append(names, invite.Annotator)
		}
	}
	return names, err
}

// Holder names the annotator whose token it is, and no one if it is no one's.
func (g Guests) Holder(token string) (string, error) {
	s, err := g.home.Load()
	for _, invite := range s.Invites {
		if g.owns(invite) && subtle.ConstantTimeCompare(invite.Hash, hashOf(token)) == 1 {
			return invite.Annotator, err
		}
	}
	return "", err
}
