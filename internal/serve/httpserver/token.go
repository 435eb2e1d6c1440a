package httpserver

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	_ "embed"
	"encoding/base64"
	"encoding/hex"
	"html/template"
	"net/http"
	"strings"
	"sync"
)

const (
	cookieName = "rfcpipe"
	signInPath = "/sign-in"
)

var (
	//go:embed signin.html
	signInHTML string
	//go:embed signin.css
	signInCSS  string
	signInPage = sync.OnceValue(func() *template.Template { return template.Must(template.New("sign-in").Parse(signInHTML)) })
)

// requireToken lets through a request with the bearer token, and a browser that
// has signed in. The cookie is derived from the token, so replicas share it and
// a new token signs everyone out. It is good for reading only, which rules out forged posts.
func requireToken(token string, next http.Handler) http.Handler {
	if token == "" {
		return next
	}
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte("rfcpipe sign-in"))
	pass := hex.EncodeToString(mac.Sum(nil))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		cookie, noCookie := r.Cookie(cookieName)
		reading := r.Method == http.MethodGet || r.Method == http.MethodHead
		hasToken := strings.EqualFold(scheme, "Bearer") && equal(strings.TrimSpace(given), token)
		signedIn := noCookie == nil && equal(cookie.Value, pass)
		isPage := strings.TrimSuffix(r.URL.Path, "/") != "/mcp" && !strings.HasPrefix(r.URL.Path, "/api/")
		switch {
		case r.Method == http.MethodPost && isPage:
			// The form posts to the page that was asked for, since only so does a browser keep the fragment.
			signIn(w, r, token, pass)
		case hasToken, reading && signedIn:
			next.ServeHTTP(w, r)
		case reading && isPage:
			askToSignIn(w, r.URL.RequestURI(), false)
		default:
			w.Header().Set("WWW-Authenticate", "Bearer")
			refuse(w, http.StatusUnauthorized, "this server needs its token", "send the header Authorization: Bearer TOKEN")
		}
	})
}

// equal takes the same time wherever the two differ, and whatever their lengths.
func equal(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}

func signIn(w http.ResponseWriter, r *http.Request, token, pass string) {
	back := r.PostFormValue("back")
	isOwnPath := strings.HasPrefix(back, "/") && !strings.HasPrefix(back, "//") && !strings.ContainsAny(back, "\\\t\r\n")
	if !isOwnPath || back == signInPath {
		back = "/"
	}
	if !equal(strings.TrimSpace(r.PostFormValue("token")), token) {
		askToSignIn(w, back, true)
		return
	}
	http.SetCookie(w, &http.Cookie{Name: cookieName, Value: pass, Path: "/", MaxAge: 30 * 24 * 60 * 60, HttpOnly: true,
		SameSite: http.SameSiteLaxMode, Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https"})
	http.Redirect(w, r, back, http.StatusSeeOther)
}

func askToSignIn(w http.ResponseWriter, back string, wrong bool) {
	styleHash := sha256.Sum256([]byte(signInCSS))
	h := w.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Content-Security-Policy", "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(styleHash[:])+"'")
	h.Set("Cache-Control", "no-store")
	h.Set("WWW-Authenticate", "Bearer")
	w.WriteHeader(http.StatusUnauthorized)
	_ = signInPage().Execute(w, map[string]any{"Back": back, "Wrong": wrong, "Style": template.CSS(signInCSS)}) // fails only when the client is gone
}
