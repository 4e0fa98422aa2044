// This file draws a kitty's portrait, or shows the game's picture if the user has asked for that.

package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"cattery/chain"
	"cattery/genetics"
	"cattery/kitty"
)

// A portrait is our own drawing of a kitty, from its four colours. The shapes
// vary with its genes only to tell kitties apart: they are not the game's.
type portrait struct {
	Base, Highlight, Accent, Eyes string
	Markings, Gaze, Mouth         uint8
	Picture                       string // the game's own, if the user asked for it
}

// Portrait returns what the portrait template draws.
func (c card) Portrait() portrait {
	shown := func(t genetics.Trait) genetics.Gene { return c.Genes.Gene(t, genetics.Primary) }
	color := func(t genetics.Trait) string { return cmp.Or(shown(t).Color(), "#999999") }
	p := portrait{
		Base: color(genetics.BaseColor), Highlight: color(genetics.HighlightColor),
		Accent: color(genetics.AccentColor), Eyes: color(genetics.EyeColor),
		Markings: shown(genetics.Pattern).Value() % 4, Gaze: shown(genetics.EyeShape).Value() % 3,
		Mouth: shown(genetics.Mouth).Value() % 3,
	}
	if c.page.Pictures() && c.ID != 0 && !c.page.Sample() {
		p.Picture = pictureURL(c.Kitty, c.page.facts.Catalog)
	}
	return p
}

// pictureURL returns the address of the game's own picture. Fancies and exclusives
// have theirs as PNG.
func pictureURL(k *kitty.Kitty, catalog *genetics.Catalog) string {
	format := ".svg"
	isFancy := func(r genetics.Recipe) bool { return r.Kind == genetics.KindFancy }
	if kitty.Exclusive(k.ID) != "" || k.Edition != nil || slices.ContainsFunc(k.Awards(catalog), isFancy) {
		format = ".png"
	}
	return pictureHost + "/" + strings.ToLower(chain.KittyCore().String()) + "/" + digits(k.ID) + format
}

// The game's pictures are off until the user asks, because loading one tells
// its host which kitty the user is looking at.
const (
	pictureHost   = "https://img.cryptokitties.co"
	pictureCookie = "cattery_pictures"
)

// Pictures reports whether the user has asked for the game's pictures.
func (p *page) Pictures() bool { return wantsPictures(p.request) }

func wantsPictures(r *http.Request) bool {
	cookie, err := r.Cookie(pictureCookie)
	return err == nil && cookie.Value == "on"
}

func setPictures(w http.ResponseWriter, r *http.Request) {
	cookie := &http.Cookie{
		Name: pictureCookie, Value: "on", Path: "/", MaxAge: -1, HttpOnly: true, SameSite: http.SameSiteStrictMode,
	}
	if r.PostFormValue("pictures") == "on" {
		cookie.MaxAge = 365 * 86400
	}
	http.SetCookie(w, cookie)
	back := "/"
	if from, err := url.Parse(r.Referer()); err == nil && from.Host == r.Host {
		back = from.String()
	}
	http.Redirect(w, r, back, http.StatusSeeOther)
}
