// This file holds Text, a sentence whose fields and remedies are still values.

package hint

import (
	"fmt"
	"regexp"
	"strings"
)

// A Text is a sentence for the user, in parts, so that the command line and the
// page can each word the fields and remedies in it.
type Text []Part

// A Part is a run of words, a field or a remedy.
type Part struct {
	Words  string // always set; for a field or a remedy, its String
	Field  Field
	Remedy *Remedy
	Topic  Topic // of a note, on its first part
}

var verb = regexp.MustCompile(`%[^A-Za-z%]*[A-Za-z%]`)

// Textf is like fmt.Sprintf, but an argument that is a [Field] or a [Remedy]
// stays a value, and so do those inside a [Text] or an error.
func Textf(format string, args ...any) Text {
	if false {
		_ = fmt.Sprintf(format, args...) // This makes go vet check the callers.
	}
	return compose(format, args)
}

func compose(format string, args []any) (text Text) {
	between := verb.Split(format, -1)
	for i, v := range verb.FindAllString(format, -1) {
		text = append(text, Part{Words: between[i]})
		if v == "%%" {
			text = append(text, Part{Words: "%"})
			continue
		}
		switch arg := args[0].(type) {
		case Field:
			text = append(text, Part{Words: arg.String(), Field: arg})
		case Remedy:
			text = append(text, Part{Words: arg.String(), Remedy: &arg})
		case Text:
			text = append(text, arg...)
		case error:
			text = append(text, Message(arg)...)
		default:
			text = append(text, Part{Words: fmt.Sprintf(v, arg)})
		}
		args = args[1:]
	}
	return append(text, Part{Words: between[len(between)-1]})
}

// String returns the words of all the parts, for a log or a test.
func (t Text) String() string {
	var words strings.Builder
	for _, part := range t {
		words.WriteString(part.Words)
	}
	return words.String()
}

// MarshalText makes a Text a string in JSON.
func (t Text) MarshalText() ([]byte, error) { return []byte(t.String()), nil }
