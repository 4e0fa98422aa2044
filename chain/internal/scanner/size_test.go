// These tests cover finding how many items a node bears.

package scanner

import "testing"

func TestABatchSizeSettlesUnderALimitAndRecovers(t *testing.T) {
	var size batchSize
	// sweep returns how many calls it takes to do some ids, on a node that fails any call of more than it bears.
	sweep := func(ids, bears int) (calls int) {
		for ; ids > 0; calls++ {
			if items := size.get(sweepBatch); int(items) > bears {
				size.failed(items, sweepBatch)
			} else {
				size.succeeded(items, sweepBatch)
				ids -= int(items)
			}
		}
		return calls
	}
	if calls, fewest := sweep(2_030_000, 6000), 2_030_000/6000; calls > fewest*13/10 {
		t.Errorf("it took %d calls, where %d would do", calls, fewest)
	}
	if sweep(4_000_000, sweepBatch); size.get(sweepBatch) != sweepBatch {
		t.Errorf("once the limit was gone, the size came back only to %d", size.get(sweepBatch))
	}
}
