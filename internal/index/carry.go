package index

import (
	"encoding/binary"

	"strata/internal/graph"
)

// What follows lets a new index take over from an earlier one what costs most to
// make: the headers and search terms of unchanged files, and the communities of an unchanged network.

// Fingerprint returns a file's entry in Content.Fingerprints.
func (x *Index) Fingerprint(file int32) uint64 {
	return binary.LittleEndian.Uint64(x.fingerprints.entry(0)[8*file:])
}

// TiesFingerprint returns Content.TiesFingerprint.
func (x *Index) TiesFingerprint() uint64 { return binary.LittleEndian.Uint64(x.fingerprints.entry(1)) }

// CopyHeaders fills headers with those of the symbols from first on.
func (x *Index) CopyHeaders(headers []string, first int32) {
	if len(headers) == 0 {
		return
	}
	start, _ := x.headers.bounds(int(first))
	_, end := x.headers.bounds(int(first) + len(headers) - 1)
	all := string(x.headers.read(start, end))
	for i := range headers {
		from, to := x.headers.bounds(int(first) + i)
		headers[i] = all[from-start : to-start]
	}
}

// CarrySymbolTerms merges this index's postings into fresh, which is sorted by
// term. rows has the new row of each symbol, in rising order, or graph.None to leave it out.
func (x *Index) CarrySymbolTerms(rows []int32, fresh []Postings) []Postings {
	return carry(&x.terms, &x.postings, rows, fresh)
}

// CarryPathTerms is CarrySymbolTerms for the terms of paths, with a row for each file.
func (x *Index) CarryPathTerms(rows []int32, fresh []Postings) []Postings {
	return carry(&x.pathTerms, &x.pathPostings, rows, fresh)
}

func carry(terms, postings *section, rows []int32, fresh []Postings) []Postings {
	merged := make([]Postings, 0, terms.count+len(fresh))
	// The lists share one array, as long as it lasts.
	room := make([]byte, 0, postings.size+postings.size/16)
	for key := range terms.count {
		list := Postings{Term: string(terms.entry(key)), data: room}
		for len(fresh) > 0 && fresh[0].Term < list.Term {
			merged, fresh = append(merged, fresh[0]), fresh[1:]
		}
		var added []byte
		if len(fresh) > 0 && fresh[0].Term == list.Term {
			added, fresh = fresh[0].data, fresh[1:]
		}
		earlier := reader{data: postings.entry(key)}
		earlier.count()
		if list.merge(earlier.rest(), rows, added); list.count > 0 {
			merged = append(merged, list)
		}
		room = list.data[len(list.data):]
	}
	return append(merged, fresh...)
}

// merge adds the postings of earlier, at their new rows, and those of added.
func (p *Postings) merge(earlier []byte, rows []int32, added []byte) {
	others := postingCursor{data: added}
	pending := others.next()
	// A posting whose step from the one before is unchanged keeps its bytes. Those from run on are still to be copied.
	run := 0
	for kept := (postingCursor{data: earlier}); kept.at < len(earlier); {
		start, before := kept.at, kept.row
		kept.next()
		row := rows[kept.row]
		if row != graph.None && row-p.last == kept.row-before && (!pending || row < others.row) {
			p.count, p.last = p.count+1, row
			continue
		}
		p.data, run = append(p.data, earlier[run:start]...), kept.at
		if row == graph.None {
			continue
		}
		for ; pending && others.row < row; pending = others.next() {
			p.Add(others.row, others.weight)
		}
		p.Add(row, kept.weight)
	}
	for p.data = append(p.data, earlier[run:]...); pending; pending = others.next() {
		p.Add(others.row, others.weight)
	}
}
