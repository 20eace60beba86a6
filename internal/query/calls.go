package query

import (
	"cmp"
	"slices"

	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/index"
)

// The confidence of a call, by how it reaches its target.
const (
	certain            = 1.0
	registryConfidence = 0.9
	indirectConfidence = 0.8
	dispatchConfidence = 0.7
)

// hop is all the calls between a symbol and one other.
type hop struct {
	other int32
	// lines has an entry for each call site, in the caller's file.
	lines []int32
	kind  graph.EdgeKind
	via   string
	// through is the method that the sites name, if it takes dispatch to reach the callee. Else it is graph.None.
	through int32
	// toOverride means that through is not a base of the callee but an override of it.
	toOverride bool
}

func (h hop) symbol() int32    { return h.other }
func (h hop) dispatched() bool { return h.through != graph.None && !h.toOverride }

func (h hop) confidence() float64 {
	switch {
	case h.dispatched():
		return dispatchConfidence
	case h.kind == graph.Indirect:
		return indirectConfidence
	case h.kind == graph.Registry:
		return registryConfidence
	}
	return certain
}

// Call says where and how one symbol calls or uses another.
type Call struct {
	// Lines has the line of each site, in the file of the caller.
	Lines []int32 `json:"lines,omitempty"`
	// CallKind is "indirect" or "registry", and absent for a plain call.
	CallKind string `json:"callKind,omitempty"`
	// Via is the table entry or route of a registry call.
	Via string `json:"via,omitempty"`
	// Through is the method that the sites name, where the answer followed an override.
	Through string `json:"through,omitempty"`
	// Override is the method that the sites name, where that overrides an impact's target.
	Override string `json:"override,omitempty"`
}

func (s *session) call(h hop) Call {
	call := Call{Lines: h.lines, CallKind: when(h.kind != graph.Call, h.kind.String()), Via: h.via}
	if h.dispatched() {
		call.Through = s.title(h.through)
	} else if h.toOverride {
		call.Override = s.title(h.through)
	}
	return call
}

// remark says in a few words what is special about a call.
func (c Call) remark() string {
	return cmp.Or(when(c.Through != "", "dispatch through "+c.Through), when(c.Override != "", "calls the override "+c.Override), c.Via, c.CallKind)
}

// site is an edge as seen from one of its ends.
type site struct {
	graph.Edge
	other, through int32
}

// callers returns who calls a symbol, or a method that it overrides. It is the inverse of callees.
func (s *session) callers(row int32) []hop {
	hops, known := s.callersOf[row]
	if known {
		return hops
	}
	var sites []site
	for edge := range s.EachCaller(row) {
		sites = append(sites, site{edge, edge.Caller, graph.None})
	}
	for _, link := range s.Links(row) {
		if link.From != row || !s.dispatches(link) {
			continue
		}
		for edge := range s.EachCaller(link.To) {
			if reaches(edge, link) {
				sites = append(sites, site{edge, edge.Caller, link.To})
			}
		}
	}
	s.callersOf[row] = s.merge(sites)
	return s.callersOf[row]
}

// callees returns what a symbol calls, and the overrides of that.
func (s *session) callees(row int32) []hop {
	hops, known := s.calleesOf[row]
	if known {
		return hops
	}
	var sites []site
	for _, edge := range s.Callees(row) {
		sites = append(sites, site{edge, edge.Callee, graph.None})
		if !s.Brief(edge.Callee).Kind.IsCallable() {
			continue
		}
		for _, link := range s.Links(edge.Callee) {
			if link.To == edge.Callee && s.dispatches(link) && reaches(edge, link) {
				sites = append(sites, site{edge, link.From, link.To})
			}
		}
	}
	hops = s.merge(sites)
	slices.SortStableFunc(hops, func(a, b hop) int {
		return cmp.Or(compareFlags(s.isTest(a.other), s.isTest(b.other)), compareFlags(a.dispatched(), b.dispatched()), cmp.Compare(a.lines[0], b.lines[0]))
	})
	s.calleesOf[row] = hops
	return hops
}

// callTo returns a caller's first hop to one of the callees, of which it must have one.
func (s *session) callTo(caller int32, callees ...int32) hop {
	hops := s.callees(caller)
	return hops[slices.IndexFunc(hops, func(h hop) bool { return slices.Contains(callees, h.other) })]
}

// dispatches reports whether a call of link.To may run link.From.
func (s *session) dispatches(link graph.Link) bool {
	if link.Kind != graph.Overrides && link.Kind != graph.VariantOf {
		return false
	}
	kind := s.Brief(link.To).Kind
	return kind.IsCallable() && (link.Kind == graph.VariantOf || kind != facts.Constructor)
}

// reaches reports whether a call of link.To, which dispatches, may run link.From. One of super does not.
func reaches(call graph.Edge, link graph.Link) bool {
	return !call.Exact || link.Kind == graph.VariantOf
}

// merge makes a hop for each other end, production code first and dispatch last.
// A hop is as certain as its most certain site.
func (s *session) merge(sites []site) []hop {
	slices.SortFunc(sites, func(a, b site) int {
		if a.other != b.other {
			return cmp.Compare(a.other, b.other)
		}
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.through, b.through))
	})
	var hops []hop
	lines := make([]int32, 0, len(sites))
	start := 0
	for i := range sites {
		at := &sites[i]
		next := hop{other: at.other, kind: at.Kind, via: at.Via, through: at.through}
		switch last := len(hops) - 1; {
		case i == 0 || at.other != sites[i-1].other:
			hops, start = append(hops, next), len(lines)
		case at.Line == sites[i-1].Line && at.Column == sites[i-1].Column:
			continue
		case next.confidence() > hops[last].confidence():
			hops[last] = next
		}
		lines = append(lines, at.Line)
		hops[len(hops)-1].lines = slices.Clip(lines[start:])
	}
	if slices.ContainsFunc(hops, hop.dispatched) {
		slices.SortStableFunc(hops, func(a, b hop) int { return compareFlags(a.dispatched(), b.dispatched()) })
	}
	return productionFirst(s, hops, hop.symbol)
}

// compareFlags puts false before true.
func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// users is callers, but for a type it adds those who call its constructors.
func (s *session) users(row int32) []hop {
	targets := s.withMembers(row, isConstructor)
	if len(targets) == 1 {
		return s.callers(row)
	}
	var sites []site
	for _, target := range targets {
		for edge := range s.EachCaller(target) {
			sites = append(sites, site{edge, edge.Caller, graph.None})
		}
	}
	return s.merge(sites)
}

// referrers returns who names a symbol in one of the roles.
func (s *session) referrers(row int32, roles ...graph.Role) []hop {
	var sites []site
	for _, reference := range s.References(row) {
		if slices.Contains(roles, reference.Role) {
			sites = append(sites, site{graph.Edge{Line: reference.Line, Column: reference.Column}, reference.From, graph.None})
		}
	}
	return s.merge(sites)
}

// accessors returns who uses a symbol other than by calling it.
func (s *session) accessors(row int32) []hop {
	if kind := s.Brief(row).Kind; kind.IsCallable() || kind.HasMembers() {
		return s.referrers(row, graph.Read, graph.Write, graph.AsType)
	}
	// Calling a variable or a macro makes no edge to it.
	return s.referrers(row, graph.Read, graph.Write, graph.AsType, graph.Called)
}

// importHops returns the files at the other ends of some imports, as their module symbols.
func (s *session) importHops(imports []index.Import) []hop {
	return s.merge(mapped(imports, func(i index.Import) site {
		return site{graph.Edge{Line: i.Line}, s.File(i.File).FirstSymbol, graph.None}
	}))
}

func (s *session) linkHops(rows []int32) []hop {
	return productionFirst(s, mapped(rows, func(row int32) hop { return hop{other: row, through: graph.None} }), hop.symbol)
}
