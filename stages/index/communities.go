package main

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"strata/internal/facts"
	"strata/internal/graph"
	"strata/internal/index"
)

// Above largeGraph functions and types, modularity would merge whole packages, so its resolution is doubled.
const largeGraph = 10_000

func inCommunities(kind facts.DefKind) bool { return kind.IsCallable() || kind.HasMembers() }

// findCommunities returns the communities of two or more symbols, the largest first.
func findCommunities(content *index.Content) []index.Community {
	symbolOf, ties := tiesBetween(content)
	resolution := int64(1)
	if len(symbolOf) > largeGraph {
		resolution = 2
	}
	communityOf := partition(ties, resolution)
	count := renumber(communityOf)
	groups := index.Group(count, len(communityOf), func(node int) int32 { return communityOf[node] })
	var communities []index.Community
	for group := range int32(count) {
		nodes := groups.Of(group)
		if len(nodes) < 2 {
			continue
		}
		var community index.Community
		var inside, ends int64
		for _, node := range nodes {
			community.Members = append(community.Members, symbolOf[node])
			for _, t := range ties.neighbours(node) {
				if ends++; communityOf[t.node] == group {
					inside++
				}
			}
		}
		community.Size, community.Cohesion = int32(len(nodes)), int32(1000*inside/ends)
		communities = append(communities, community)
	}
	slices.SortStableFunc(communities, func(a, b index.Community) int { return cmp.Compare(b.Size, a.Size) })
	for row := range communities {
		members := communities[row].Members
		communities[row].Label = cmp.Or(commonestFolder(content.Symbols, members), commonPrefix(content.Symbols, members), "Cluster_"+strconv.Itoa(row))
	}
	return communities
}

// tiesBetween returns the functions and types, and the network in which two are tied if one calls or extends the other.
func tiesBetween(content *index.Content) (symbolOf []int32, ties *network) {
	items := content.Symbols.Items
	nodeOf := slices.Repeat([]int32{graph.None}, len(items))
	for symbol := range items {
		if inCommunities(items[symbol].Kind) {
			nodeOf[symbol], symbolOf = int32(len(symbolOf)), append(symbolOf, int32(symbol))
		}
	}
	ends := make([]int32, 0, 2*len(content.Calls.Edges))
	join := func(from, to int32) {
		if from != to && nodeOf[from] != graph.None && nodeOf[to] != graph.None {
			ends = append(ends, nodeOf[from], nodeOf[to])
		}
	}
	for i := range content.Calls.Edges {
		join(content.Calls.Edges[i].Caller, content.Calls.Edges[i].Callee)
	}
	for _, link := range content.Calls.Links {
		if link.Kind < graph.Overrides {
			join(link.From, link.To)
		}
	}
	ties = &network{degree: make([]int64, len(symbolOf))}
	neighbours := distinctTargets(len(symbolOf), len(ends), func(row int) (int32, int32) { return ends[row], ends[row^1] })
	ties.starts, ties.ties = neighbours.starts, make([]tie, len(neighbours.targets))
	for i, node := range neighbours.targets {
		ties.ties[i] = tie{node, 1}
	}
	for node := range ties.degree {
		ties.degree[node] = int64(len(neighbours.of(int32(node))))
	}
	return symbolOf, ties
}

// commonestFolder names a community for the folder of most of its production code.
func commonestFolder(symbols *graph.Symbols, members []int32) string {
	type votes struct{ production, test int }
	counts := map[string]votes{}
	var label string
	var most votes
	for _, member := range members {
		folder := path.Base(path.Dir(symbols.Files[symbols.Items[member].File].Path))
		switch strings.ToLower(folder) {
		case ".", "src", "lib", "core", "utils", "common", "shared", "helpers":
			continue
		}
		count := counts[folder]
		if symbols.IsTest(member) {
			count.test++
		} else {
			count.production++
		}
		counts[folder] = count
		if cmp.Or(cmp.Compare(count.production, most.production), cmp.Compare(count.test, most.test)) > 0 {
			label, most = folder, count
		}
	}
	return capitalised(label)
}

func commonPrefix(symbols *graph.Symbols, members []int32) string {
	const fewest = 3
	prefix := symbols.Items[members[0]].Name
	for _, member := range members[1:] {
		for !strings.HasPrefix(symbols.Items[member].Name, prefix) {
			_, size := utf8.DecodeLastRuneInString(prefix)
			prefix = prefix[:len(prefix)-size]
		}
	}
	if len(members) < fewest || utf8.RuneCountInString(prefix) < fewest {
		return ""
	}
	return capitalised(prefix)
}

func capitalised(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
