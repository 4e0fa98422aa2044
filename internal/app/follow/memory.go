// This file keeps the peak of memory low while the whole market or the whole game is in it.

package follow

import (
	"runtime/debug"
	"sync"
)

// frugal counts the jobs that want garbage collected often, and has the setting to go back to when none does.
var frugal struct {
	sync.Mutex
	jobs, usual int
}

// spareMemory has garbage collected often until done is called. The market holds some 60 MB and a count of the census
// 80 MB, with few pointers, so that is cheap and halves the peak. At the end the job's memory is given back, so that
// what follows, such as the status, does not come on top of it.
func spareMemory() (done func()) {
	frugal.Lock()
	defer frugal.Unlock()
	if frugal.jobs == 0 {
		frugal.usual = debug.SetGCPercent(20)
	}
	frugal.jobs++
	return func() {
		frugal.Lock()
		defer frugal.Unlock()
		frugal.jobs--
		if frugal.jobs == 0 {
			debug.SetGCPercent(frugal.usual)
			debug.FreeOSMemory()
		}
	}
}
