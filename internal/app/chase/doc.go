// Package chase follows saved goals. [Save] starts one, and [Draw] gives the board: where each stands, and what to do for
// it now.
package chase
