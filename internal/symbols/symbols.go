// Package symbols lists the symbols of one file and gives each its id.
package symbols

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"strata/internal/facts"
	"strata/internal/graph"
)

// Of returns one file's symbols by position, with Parent counted from the file's first.
func Of(file *facts.File, row int32) []graph.Symbol { return describe(file, row, listed(file)) }

// Among is Of without what a .d.ts only repeats of the source whose path is its module's key.
func Among(sources []*facts.File, row int, module string) []graph.Symbol {
	file, ids := sources[row], listed(sources[row])
	at, found := slices.BinarySearchFunc(sources, module, func(f *facts.File, path string) int { return cmp.Compare(f.Path, path) })
	if found && at != row {
		twins := facts.Twins(file, sources[at])
		ids = slices.DeleteFunc(ids, func(id facts.DefID) bool { return twins[id] != 0 })
	}
	return describe(file, int32(row), ids)
}

func describe(file *facts.File, row int32, ids []facts.DefID) []graph.Symbol {
	rows := make(map[facts.DefID]int32, len(ids))
	for i, id := range ids {
		rows[id] = int32(i)
	}
	symbols := make([]graph.Symbol, len(ids))
	for i, id := range ids {
		def := &file.Defs[id]
		line, column := file.Position(def.Pos)
		symbols[i] = graph.Symbol{
			Name: file.Label(id), Kind: def.Kind, Flags: def.Flags, File: row, Def: id, Line: line, Column: column,
			StartLine: min(line, file.Line(def.Start)), EndLine: max(line, file.Line(max(def.End, 1)-1)),
			Parent: graph.None, Doc: file.Text(def.Doc), Condition: file.Text(def.Condition),
		}
		if id == 0 {
			symbols[i].ID, symbols[i].Name = file.Path, moduleName(file.Path)
			continue
		}
		outer, parent := enclosing(file, def.Scope, rows)
		symbols[i].Parent = parent
		if len(outer) > 0 {
			symbols[i].ParentName = outer[len(outer)-1]
		}
		symbols[i].ID = file.Path + "#" + strings.Join(append(outer, symbols[i].Name), ".")
	}
	makeUnique(symbols, file)
	return symbols
}

// moduleName has no dot, so that it is never mistaken for Parent.name.
func moduleName(file string) string {
	return "<" + strings.ReplaceAll(strings.TrimSuffix(path.Base(file), path.Ext(file)), ".", "_") + ">"
}

// listed returns the Defs that are symbols. A prototype or an overload
// signature beside its definition is the same symbol as that.
func listed(file *facts.File) []facts.DefID {
	type identity struct {
		scope           facts.ScopeID
		name, signature facts.Str
		callable        bool
	}
	identify := func(def *facts.Def) identity {
		return identity{def.Scope, def.Name, def.Signature, def.Kind.IsCallable()}
	}
	var ids []facts.DefID
	hasDeclarations := false
	for id := range file.Defs {
		if file.IsSymbol(facts.DefID(id)) {
			ids = append(ids, facts.DefID(id))
			hasDeclarations = hasDeclarations || file.Defs[id].Flags.Has(facts.Declaration)
		}
	}
	slices.SortStableFunc(ids[1:], func(a, b facts.DefID) int { return cmp.Compare(file.Defs[a].Pos, file.Defs[b].Pos) })
	if !hasDeclarations {
		return ids
	}
	taken := map[identity]bool{}
	for _, id := range ids {
		if def := &file.Defs[id]; !def.Flags.Has(facts.Declaration) && def.Kind != facts.Alias && def.Kind != facts.Macro {
			taken[identify(def)] = true
		}
	}
	return slices.DeleteFunc(ids, func(id facts.DefID) bool {
		def := &file.Defs[id]
		if !def.Flags.Has(facts.Declaration) {
			return false
		}
		repeated := taken[identify(def)]
		taken[identify(def)] = true
		return repeated
	})
}

// enclosing returns the names around a scope, outermost first, and the nearest symbol among them.
func enclosing(file *facts.File, id facts.ScopeID, rows map[facts.DefID]int32) (names []string, parent int32) {
	parent = graph.None
	for ; id != 0; id = file.Scopes[id].Parent {
		scope := &file.Scopes[id]
		owner := &file.Defs[scope.Owner]
		row, isSymbol := rows[scope.Owner]
		switch {
		case owner.Inner == id && file.Label(scope.Owner) != "" && !owner.Flags.Has(facts.Synthetic):
			names = append(names, file.Label(scope.Owner))
			if isSymbol && parent == graph.None {
				parent = row
			}
		case scope.Name != 0 && scope.Kind != facts.NamespaceScope:
			names = append(names, file.Text(scope.Name))
		}
	}
	slices.Reverse(names)
	return names, parent
}

// makeUnique tells symbols of one name apart by their signatures, and failing that by their order.
func makeUnique(symbols []graph.Symbol, file *facts.File) {
	count := make(map[string]int, len(symbols))
	for i := range symbols {
		count[symbols[i].ID]++
	}
	if len(count) == len(symbols) {
		return
	}
	seen := map[string]int{}
	for i := range symbols {
		symbol := &symbols[i]
		if count[symbol.ID] == 1 {
			continue
		}
		if !symbol.Flags.Has(facts.Handler) {
			symbol.ID += file.Text(file.Defs[symbol.Def].Signature)
		}
		if seen[symbol.ID]++; seen[symbol.ID] > 1 {
			symbol.ID += "~" + strconv.Itoa(seen[symbol.ID])
		}
	}
}
