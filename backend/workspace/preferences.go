package workspace

import (
	"net"

	"assize/backend/domain"
	"assize/backend/llm"
	"assize/backend/settings"
)

// SetPreferences checks and stores the user's preferences.
func SetPreferences(home settings.Home, p settings.Preferences) (err error) {
	if p.Annotator, err = domain.CleanName("the annotator", p.Annotator); err != nil {
		return err
	}
	if _, err := llm.NewOllama(p.OllamaHost); err != nil {
		return err
	}
	if _, _, err := net.SplitHostPort(p.APIAddress); err != nil && p.APIAddress != "" {
		return domain.Errorf(domain.Invalid, "%q is not an address with a port. Write it like 127.0.0.1:7702.", p.APIAddress)
	}
	return home.Change(func(s *settings.Settings) { s.Preferences = p })
}
