package main

import "strata/internal/graph"

// grouped holds the rows of a table by symbol, each symbol's in their first order.
type grouped[Row any] struct {
	rows  []Row
	first []int32
}

// groupBy sorts rows by a key below count, in linear time. It drops those whose key is graph.None.
func groupBy[Row any](rows []Row, count int, key func(*Row) int32) grouped[Row] {
	first := make([]int32, count+2)
	for i := range rows {
		if k := key(&rows[i]); k != graph.None {
			first[k+2]++
		}
	}
	for k := 2; k < len(first); k++ {
		first[k] += first[k-1]
	}
	sorted := make([]Row, first[count+1])
	for i := range rows {
		if k := key(&rows[i]); k != graph.None {
			sorted[first[k+1]] = rows[i]
			first[k+1]++
		}
	}
	return grouped[Row]{sorted, first}
}

func (g grouped[Row]) of(key int32) []Row { return g.rows[g.first[key]:g.first[key+1]] }

func onlyIf(wanted bool, key int32) int32 {
	if wanted {
		return key
	}
	return graph.None
}
