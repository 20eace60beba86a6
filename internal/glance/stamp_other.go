//go:build !linux && !darwin

package glance

import "time"

// stampEach has no time of change to go by here, so everything has just changed.
func stampEach(_, _ string, visit func(stamp)) { visit(stamp{changed: time.Now().UnixNano()}) }
