// This file joins the command in the build under test, by way of overlay.json. The tests look at which fields a plan
// has, and never at its figures, so it need not simulate many chases.

package main

import (
	"cattery/internal/breeding/plan"
	"cattery/internal/testkit"
)

func init() { plan.DefaultEffort = testkit.PlanEffort }
