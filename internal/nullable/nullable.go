// Package nullable turns the zero values that stand for "not known" into JSON's null.
package nullable

// Of returns a pointer to v, or nil if v is its type's zero value.
func Of[T comparable](v T) *T {
	if v == *new(T) {
		return nil
	}
	return &v
}
