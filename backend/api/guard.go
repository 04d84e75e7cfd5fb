package api

import (
	"cmp"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// IsLoopback reports whether a host, without its port, names this computer alone.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// Guard keeps a served app to its own user. The token keeps out other programs and
// users, the Host check a page whose name was pointed at this computer, and the
// Origin check any other page. The window needs none of it.
func Guard(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		given := cmp.Or(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), r.URL.Query().Get("token"))
		// Scripts, styles and fonts are fetched without the token. They hold nothing of the user's.
		public := r.Method == http.MethodGet && strings.HasPrefix(r.URL.Path, "/assets/") && !strings.Contains(r.URL.Path, "..")
		switch {
		case !IsLoopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "Assize answers only at the address that it printed.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "Assize does not answer other web pages.", http.StatusForbidden)
		case !public && subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(w, "This address lacks the right token. Open the whole address that Assize printed when it started.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
