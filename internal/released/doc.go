// Package released has only tests. They hold the program to what its last release promised: the commands, flags, JSON
// fields, SQL views and routes in testdata/surface.txt, and the collection files beside it. The Go API is compared by
// .ci/check-api. After a release, one command records it:
//
//	go test ./internal/released -run Record -record COMMIT
package released
