// Package chase follows saved goals. [Save] starts one, and the board says where each stands and what to do for it now.
//
// A move takes milliseconds and the figures take a simulation, so there are four ways to the board: [Follow] after a sync,
// [Draw] when somebody looks, [Figure] for the figures too, and [Glance] for an answer that plans nothing.
package chase
