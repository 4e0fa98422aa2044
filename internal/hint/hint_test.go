package hint

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

// marked words a text as a front end would, with its fields and remedies in brackets.
func marked(text Text) (words string) {
	for _, part := range text {
		switch {
		case part.Field != "":
			words += "<" + string(part.Field) + ">"
		case part.Remedy != nil:
			words += "[" + part.Remedy.Command + "]"
		default:
			words += part.Words
		}
	}
	return words
}

func TestTextfFormatsAsSprintfDoes(t *testing.T) {
	const format = "%5.1f%% of %.3q, %d%s and %s."
	args := []any{12.34, "100%d", 7, "%s", Fee}
	if got, want := Textf(format, args...).String(), fmt.Sprintf(format, args...); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFieldsAndRemediesSurviveWrapping(t *testing.T) {
	cause := Errorf("%s needs %s: %w", MaxPrice, Market, io.EOF)
	err := fmt.Errorf("ranking: %w, again", Withf(cause, "%s, or give %s", SyncMarket, Fee))
	if got, want := marked(Textf("failed: %v", err)), "failed: ranking: <max-price> needs <market>: EOF, again"; got != want {
		t.Errorf("the message is %q, want %q", got, want)
	}
	if got, want := marked(Advice(err)), "[sync], or give <fee>"; got != want {
		t.Errorf("the advice is %q, want %q", got, want)
	}
	if !errors.Is(err, io.EOF) || !errors.Is(err, cause) || Advice(cause) != nil || With(nil, "advice") != nil {
		t.Error("wrapping lost a cause, or made up advice or an error")
	}
}
