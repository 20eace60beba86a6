package registry

import (
	"cmp"
	"slices"
	"strings"

	"strata/internal/facts"
)

var (
	// pathDecorators give a path and no method. On a class they give its routes' prefix.
	pathDecorators = strings.Fields("route apiroute websocket requestmapping path controller all")
	// namingDecorators register a function under its own name or their first argument.
	namingDecorators = strings.Fields("command group tool task sharedtask register prompt resource")
)

func (r *finder) decorated() {
	byDef := map[facts.DefID][]facts.ExprID{}
	var order []facts.DefID
	for _, bind := range r.Binds {
		if bind.Kind == facts.Decorate && bind.Value != 0 {
			if byDef[bind.Def] == nil {
				order = append(order, bind.Def)
			}
			byDef[bind.Def] = append(byDef[bind.Def], bind.Value)
		}
	}
	for _, id := range order {
		if def := &r.Defs[id]; def.Kind.IsCallable() {
			owner := r.Scopes[def.Scope].Owner
			r.decoratedFunction(id, byDef[id], r.classPrefix(owner, byDef[owner]))
		}
	}
}

// decoratorName drops the suffix that C# allows on an attribute.
func decoratorName(c call) string { return strings.TrimSuffix(normal(c.name), "attribute") }

func (r *finder) pathIn(c call) string {
	if path, ok := r.firstText(c.args); ok {
		return path
	}
	return r.optionText(c.args, "path", "value", "template", "rule")
}

func (r *finder) classPrefix(class facts.DefID, decorators []facts.ExprID) string {
	for _, id := range decorators {
		if c := r.callAt(id); slices.Contains(pathDecorators, decoratorName(c)) && r.pathIn(c) != "" {
			controller := strings.TrimSuffix(r.Text(r.Defs[class].Name), "Controller")
			return strings.ReplaceAll(r.pathIn(c), "[controller]", controller)
		}
	}
	return ""
}

func (r *finder) decoratedFunction(id facts.DefID, decorators []facts.ExprID, prefix string) {
	def := &r.Defs[id]
	// A method and a path may stand in two decorators, as in @GET @Path("/x").
	var routes, paths []Entry
	for _, decorator := range decorators {
		c := r.callAt(decorator)
		name := decoratorName(c)
		at := Entry{Kind: Route, Def: id, Name: r.pathIn(c), Router: c.receiver, Scope: def.Scope, Pos: cmp.Or(r.Exprs[decorator].Pos, def.Pos)}
		switch {
		case verbIn(name) != "" && (strings.HasPrefix(at.Name, "/") || at.Name == "" && len(c.args) > 0 && name != "patch" || c.name != strings.ToLower(c.name)):
			at.Method = verbIn(name)
			routes = append(routes, at)
		case slices.Contains(pathDecorators, name) && (len(c.args) > 0 || c.name == "All" || name == "requestmapping"):
			at.Method = r.methodsIn(c.args)
			paths = append(paths, at)
		case slices.Contains(namingDecorators, name) && (c.receiver != 0 || name != "register" && name != "resource"), strings.HasPrefix(name, "register") && name != "register":
			at.Kind, at.Method, at.Name = Named, c.name, cmp.Or(at.Name, r.optionText(c.args, "name"), r.Text(def.Name))
			r.Entries = append(r.Entries, at)
		}
	}
	if len(paths) > 0 && len(routes) > 0 && routes[0].Name == "" {
		for i := range routes {
			routes[i].Name = cmp.Or(routes[i].Name, paths[0].Name)
		}
		paths = paths[1:]
	}
	for _, route := range slices.Concat(routes, paths) {
		route.Name = JoinPaths(prefix, strings.ReplaceAll(route.Name, "[action]", r.Text(def.Name)))
		r.Entries = append(r.Entries, route)
	}
}
