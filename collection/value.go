// This file has the values that the user's own SQL returns, and how they are printed.

package collection

import (
	"database/sql/driver"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
)

// A Value is one SQL value: NULL, an integer, a real, text or a blob.
type Value struct{ v driver.Value }

// IsText reports whether the value is text, which may hold any characters.
func (v Value) IsText() bool {
	_, ok := v.v.(string)
	return ok
}

// String returns the value as plain text: a blob in hex after "0x", NULL as "".
func (v Value) String() string {
	switch x := v.v.(type) {
	case nil:
		return ""
	case []byte:
		return "0x" + hex.EncodeToString(x)
	case float64:
		if text, err := json.Marshal(x); err == nil {
			return string(text)
		}
	}
	return fmt.Sprint(v.v)
}

// MarshalJSON returns null, a number or a string. A blob, and an infinity, are
// as [Value.String] gives them.
func (v Value) MarshalJSON() ([]byte, error) {
	_, blob := v.v.([]byte)
	if x, _ := v.v.(float64); blob || math.IsInf(x, 0) {
		return json.Marshal(v.String())
	}
	return json.Marshal(v.v)
}
