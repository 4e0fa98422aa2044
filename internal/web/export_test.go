// This file gives the tests what they need of the package's insides.

package web

// OwnerCookie lets a test's client in without a visit to the printed URL.
var OwnerCookie = ownerCookie
