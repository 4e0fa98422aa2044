// This file is the watch command, to follow the chain and say when something needs the breeder.

package main

import (
	"encoding/json"
	"strings"

	"github.com/gen2brain/beeep"
	"github.com/urfave/cli/v2"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/redact"
)

func watchCommand() command {
	return command{
		name: "watch", run: runWatch,
		summary: "follow the chain, and say when something needs you",
		help: "Keeps the collection synced until Ctrl-C. Prints a line when a kitty is ready, a kitten is known\n" +
			"or born, a birth is overdue, a chase has a next move or is reached, or a kitty is sold or hired.",
		examples: []string{"cattery watch --notify", `cattery watch --listing "wingtips is:for-sale"`},
		flags:    watchFlags(),
	}
}

// watchFlags are also those of serve --watch.
func watchFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "listing", Usage: "also tell of each new listing that matches `FILTER`; implies --market"},
		&cli.BoolFlag{Name: "market", Usage: "also keep the market up to date"},
		&cli.BoolFlag{Name: "notify", Usage: "also show a desktop notification"},
		&cli.StringFlag{Name: "every", Usage: "look at the chain once in `TIME`", DefaultText: "12s; 2s on a devnet"},
	}
}

func runWatch(ctx *cli.Context, c *console, s *session.Session) error {
	request, err := watchRequest(ctx, c, s)
	if err != nil {
		return err
	}
	return follow.Watch(ctx.Context, s, request)
}

// watchRequest returns a request that reports to the console.
func watchRequest(ctx *cli.Context, c *console, s *session.Session) (follow.WatchRequest, error) {
	request, err := session.Parse(ctx.Context, s, input(ctx, hint.Input{}), follow.ParseWatch)
	if c.csv {
		return request, hint.Usage.Errorf("a watch writes lines of text, or of JSON with --json, and no CSV")
	}
	desktop := ctx.Bool("notify")
	request.Trouble = func(err error) {
		if err == nil {
			c.Note(hint.Textf("the node answers again"))
		} else {
			c.Note(hint.Textf("%s; the watch goes on, and will catch up", redact.URLs(word(hint.Message(err)))))
		}
	}
	request.Report = func(news []follow.News) error {
		c.endProgress()
		if err := c.writeNews(news); err != nil || !desktop || len(news) == 0 {
			return err
		}
		if err := showOnDesktop(news); err != nil {
			desktop = false
			c.Note(hint.Textf("desktop notifications are off, since one could not be shown: %v", err))
		}
		return nil
	}
	return request, err
}

func (c *console) writeNews(news []follow.News) error {
	for _, n := range news {
		if !c.json {
			at, block := n.When()
			c.printf("%s  block %d  %s\n", at.Local().Format("2006-01-02 15:04"), block.Value, display.Text(n.Message))
		} else if err := json.NewEncoder(c.stdout).Encode(n); err != nil {
			return err
		}
	}
	return c.stdout.Flush()
}

// showOnDesktop shows one notification for all the news of a sync.
func showOnDesktop(news []follow.News) error {
	const most = 4
	var lines []string
	for _, n := range news[:min(len(news), most)] {
		lines = append(lines, display.Text(n.Message))
	}
	if len(news) > most {
		lines = append(lines, "and "+display.Count(len(news)-most)+" more")
	}
	beeep.AppName = "cattery"
	return beeep.Notify("cattery", strings.Join(lines, "\n"), "")
}
