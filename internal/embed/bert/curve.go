package bert

import (
	"math"
	"sync"
)

const (
	curveReach = 16
	curveSteps = 256
	curveSize  = 2 * curveReach * curveSteps
)

// curve is a function from -curveReach to curveReach, as straight lines between
// samples. That is faster than package math, whose last bit also varies by processor.
type curve [curveSize + 2]float32

var (
	// geluCurve is the factor by which GELU scales its input.
	geluCurve = sampled(func(x float64) float64 { return (1 + math.Erf(x/math.Sqrt2)) / 2 })
	expCurve  = sampled(math.Exp)
)

func sampled(f func(float64) float64) func() *curve {
	return sync.OnceValue(func() *curve {
		c := new(curve)
		for i := range c {
			// Whole multiples of 2^-32 hide that last bit, and are never subnormal, which is slow.
			c[i] = float32(math.Round(f(float64(i-curveSize/2)/curveSteps)*(1<<32)) / (1 << 32))
		}
		return c
	})
}

func (c *curve) at(x float32) float32 {
	place := float32(x*curveSteps) + curveSize/2
	if !(place > 0) {
		place = 0
	} else if place > curveSize {
		place = curveSize
	}
	i := int32(place)
	return c[i] + float32((c[i+1]-c[i])*(place-float32(i)))
}
