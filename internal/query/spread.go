package query

import (
	"slices"

	"strata/internal/facts"
	"strata/internal/graph"
)

const (
	callsRelation      = "CALLS"
	importsRelation    = "IMPORTS"
	extendsRelation    = "EXTENDS"
	implementsRelation = "IMPLEMENTS"
	overridesRelation  = "OVERRIDES"
	accessesRelation   = "ACCESSES"
	// membersRelation counts the members of a type as part of it when the type is the target.
	membersRelation = "HAS_METHOD"
)

// RelationTypes are the relations that an impact can follow.
var RelationTypes = []string{
	callsRelation, importsRelation, extendsRelation, implementsRelation, overridesRelation, accessesRelation, membersRelation,
}

var relationAliases = map[string]string{
	"METHOD_OVERRIDES": overridesRelation, "METHOD_IMPLEMENTS": overridesRelation, "HAS_PROPERTY": membersRelation,
}

// testSearchDepth is how far the walk goes on past MaxDepth while it has found no test.
const testSearchDepth = 8

// reached is a symbol at the far end of a hop.
type reached struct {
	hop
	from     int32
	depth    int
	relation string
}

// spread is a breadth-first walk over what depends on some symbols, or over what they depend on.
type spread struct {
	*session
	ImpactRequest
	seeds []int32
	seen  []bool
	// level is what the current step has reached.
	level []reached
	// affected is by depth, and production code first within each.
	affected, tests []reached
}

// spread walks from the targets. The request must have been normalized.
func (s *session) spread(request ImpactRequest, targets ...int32) *spread {
	w := &spread{session: s, ImpactRequest: request, seen: make([]bool, s.SymbolCount())}
	for _, target := range targets {
		w.seeds = append(w.seeds, s.withMembers(target, func(kind facts.DefKind) bool {
			return isConstructor(kind) || w.follows(membersRelation)
		})...)
	}
	for _, seed := range w.seeds {
		w.seen[seed] = true
	}
	w.firstStep()
	for depth := 1; len(w.level) > 0 && !s.cancelled(); depth++ {
		current := w.keep(depth)
		w.level = nil
		onward := depth < w.MaxDepth || w.Direction == Upstream && len(w.tests) == 0 && depth < testSearchDepth
		for _, r := range current {
			// Test helpers are followed to the tests that use them, however deep.
			if onward || w.Direction == Upstream && s.isTest(r.other) {
				w.step(r.other, r.relation == importsRelation)
			}
		}
	}
	return w
}

func (w *spread) follows(relation string) bool { return slices.Contains(w.RelationTypes, relation) }

// keep files the current level under its depth and returns it.
func (w *spread) keep(depth int) []reached {
	level := productionFirst(w.session, w.level, reached.symbol)
	for _, r := range level {
		r.depth = depth
		isTest := w.isTest(r.other)
		if isTest && w.Direction == Upstream {
			w.tests = append(w.tests, r)
		}
		if depth <= w.MaxDepth && (!isTest || w.IncludeTests) {
			w.affected = append(w.affected, r)
		}
	}
	return level
}

func (w *spread) add(from int32, relation string, find func(s *session, row int32) []hop) {
	if !w.follows(relation) {
		return
	}
	// Production code does not depend on a test's double, though dispatch says that it may call it.
	onlyTests := w.Direction == Upstream && w.isTest(from)
	skipTests := w.Direction == Downstream && !w.isTest(from) && !w.IncludeTests
	for _, h := range find(w.session, from) {
		if w.seen[h.other] || h.confidence() < w.MinConfidence || onlyTests && !w.isTest(h.other) || skipTests && w.isTest(h.other) {
			continue
		}
		w.seen[h.other] = true
		w.level = append(w.level, reached{hop: h, from: from, relation: relation})
	}
}

// firstStep also takes what only a change to the target itself reaches: its
// overrides, the calls of those, and the files that import its name.
func (w *spread) firstStep() {
	if w.Direction == Downstream {
		for _, seed := range w.seeds {
			w.add(seed, overridesRelation, outgoingLinks(graph.Overrides))
			w.step(seed, true)
		}
		return
	}
	for _, seed := range w.seeds {
		w.step(seed, true)
	}
	for _, seed := range w.seeds {
		if w.follows(overridesRelation) {
			w.add(seed, callsRelation, (*session).overrideCallers)
		}
		w.add(seed, overridesRelation, incomingLinks(graph.Overrides, graph.VariantOf, graph.Declares))
	}
	files := map[int32]bool{}
	for _, r := range w.level {
		files[w.Brief(r.other).File] = true
	}
	for _, seed := range w.seeds {
		w.add(seed, importsRelation, func(s *session, row int32) []hop {
			return slices.DeleteFunc(s.referrers(row, graph.Imported), func(h hop) bool { return files[s.Brief(h.other).File] })
		})
	}
}

// overrideCallers returns the calls that name an override of a method.
func (s *session) overrideCallers(row int32) []hop {
	var sites []site
	for _, override := range s.linkedFrom(row, graph.Overrides) {
		for edge := range s.EachCaller(override) {
			sites = append(sites, site{edge, edge.Caller, override})
		}
	}
	hops := s.merge(sites)
	for i := range hops {
		hops[i].toOverride = true
	}
	return hops
}

// step adds the neighbours of one symbol. Imports between files are followed
// only from a file that is the target, or that was reached from such a one.
func (w *spread) step(row int32, byImport bool) {
	kind := w.Brief(row).Kind
	wholeFile := kind == facts.Module && byImport && w.Brief(w.seeds[0]).Kind == facts.Module
	links, calls, imports := incomingLinks, (*session).callers, (*session).importers
	if w.Direction == Downstream {
		links, calls, imports = outgoingLinks, (*session).callees, (*session).imported
	}
	if kind.IsType() {
		w.add(row, extendsRelation, links(graph.Extends, graph.Embeds, graph.MixesIn))
		w.add(row, implementsRelation, links(graph.Implements))
	}
	w.add(row, callsRelation, calls)
	if wholeFile {
		w.add(row, importsRelation, imports)
	} else if w.Direction == Upstream && kind != facts.Module {
		w.add(row, accessesRelation, (*session).accessors)
	}
}
