package monitoring

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/llm"
	"assize/backend/settings"
)

// Webhook is one as screens show it. The rest of its address may be a secret.
type Webhook struct {
	Name  string `json:"name"`
	Host  string `json:"host"`
	Slack bool   `json:"slack"`
}

// Webhooks lists the user's.
func Webhooks(home settings.Home) ([]Webhook, error) {
	s, err := home.Load()
	all := []Webhook{}
	for _, hook := range s.Webhooks {
		if address, err := addressOf(hook); err == nil {
			all = append(all, Webhook{hook.Name, address.Host, hook.Slack})
		}
	}
	return all, err
}

func addressOf(hook settings.Webhook) (*url.URL, error) {
	address, err := url.Parse(hook.URL)
	if err != nil || address.Hostname() == "" || address.Scheme != "https" && address.Scheme != "http" {
		return nil, domain.Errorf(domain.Invalid, "That is not a web address. Give all of it, from https:// on.")
	}
	return address, nil
}

// AddWebhook approves an address, in place of any that had the name.
func AddWebhook(home settings.Home, hook settings.Webhook) (err error) {
	if hook.Name, err = domain.CleanName("the webhook", hook.Name); err != nil {
		return err
	}
	hook.URL = strings.TrimSpace(hook.URL)
	address, err := addressOf(hook)
	if err != nil {
		return err
	}
	hook.Slack = hook.Slack || address.Hostname() == "hooks.slack.com"
	return home.Change(func(s *settings.Settings) { s.Webhooks = append(without(s.Webhooks, hook.Name), hook) })
}

// RemoveWebhook ends an approval. Automations that name it say so.
func RemoveWebhook(home settings.Home, name string) error {
	if _, err := webhookNamed(home, name); err != nil {
		return err
	}
	return home.Change(func(s *settings.Settings) { s.Webhooks = without(s.Webhooks, name) })
}

func without(hooks []settings.Webhook, name string) []settings.Webhook {
	return slices.DeleteFunc(hooks, func(h settings.Webhook) bool { return domain.NameKey(h.Name) == domain.NameKey(name) })
}

func webhookNamed(home settings.Home, name string) (settings.Webhook, error) {
	s, err := home.Load()
	if err != nil {
		return settings.Webhook{}, err
	}
	return domain.Named("webhook", name, s.Webhooks, func(h settings.Webhook) string { return h.Name })
}

// TryWebhook sends a message that says only that it works.
func TryWebhook(ctx context.Context, home settings.Home, name string) error {
	return send(ctx, home, "Assize", filter.Notice{Automation: "Test", Time: time.Now().UTC(), Webhook: name, Event: "test", Text: "This webhook works."})
}

// slackText keeps names and ids from becoming links or calling on a whole channel.
var slackText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func bodyFor(hook settings.Webhook, benchmark string, n filter.Notice) string {
	if !hook.Slack {
		return domain.JSON(struct {
			ID         int64     `json:"id"`
			Benchmark  string    `json:"benchmark"`
			Automation string    `json:"automation"`
			Time       time.Time `json:"time"`
			filter.Message
		}{n.ID, benchmark, n.Automation, n.Time, n.Message})
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %s: %s", benchmark, n.Automation, n.Text)
	for _, match := range n.Matches[:min(len(n.Matches), 5)] {
		text.WriteString("\nSession " + match.Session)
	}
	return domain.JSON(map[string]any{"text": slackText.Replace(text.String()), "mrkdwn": false, "unfurl_links": false})
}

// send fails as Unavailable where it is worth trying again.
func send(ctx context.Context, home settings.Home, benchmark string, n filter.Notice) error {
	hook, err := webhookNamed(home, n.Webhook)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, strings.NewReader(bodyFor(hook, benchmark, n)))
	if err != nil {
		return domain.Errorf(domain.Invalid, "The address of %q cannot be read. Add it again.", hook.Name)
	}
	req.Header.Set("Content-Type", "application/json")
	req.Close = true
	reply, err := llm.ClientFor(req.URL, 1).Do(req)
	if err != nil {
		// The outer error has the whole address.
		return domain.Errorf(domain.Unavailable, "%q could not be reached (%w). Check its address.", hook.Name, errors.Unwrap(err))
	}
	kind := domain.Invalid
	if _ = reply.Body.Close(); reply.StatusCode < 300 {
		return nil
	} else if reply.StatusCode >= 500 || reply.StatusCode == http.StatusTooManyRequests || reply.StatusCode == http.StatusRequestTimeout {
		kind = domain.Unavailable
	}
	return domain.Errorf(kind, "%q answered with status %d. Check its address.", hook.Name, reply.StatusCode)
}
