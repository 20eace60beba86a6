package typescript

import "strata/internal/facts"

// maxDocNesting bounds the recursion of a docTypeReader.
const maxDocNesting = 40

// docTypeReader lowers a type in a comment, in TypeScript's syntax or Closure's.
// It stops at what it cannot read and keeps what came before.
type docTypeReader struct {
	docScanner
	w     *walker
	depth int
}

func (w *walker) scan(span facts.Span) *docTypeReader {
	return &docTypeReader{docScanner: docScanner{text: w.Source[:span.End], pos: span.Start}, w: w}
}

func (r *docTypeReader) union() facts.ExprID {
	if r.depth == maxDocNesting {
		return 0
	}
	r.depth++
	defer func() { r.depth-- }()
	r.eat("|")
	items := []facts.ExprID{r.intersection()}
	for r.eat("|") {
		items = append(items, r.intersection())
	}
	return r.w.either(items...)
}

func (r *docTypeReader) intersection() facts.ExprID {
	items := []facts.ExprID{r.postfix()}
	for r.eat("&") {
		items = append(items, r.postfix())
	}
	if len(items) == 1 {
		return items[0]
	}
	return r.w.Group(facts.Intersection, items...)
}

func (r *docTypeReader) postfix() facts.ExprID {
	_ = r.eat("?") || r.eat("!") || r.eat("...") || r.eatWord("readonly")
	result := r.primary()
	for r.eat("[") {
		if key := r.quoted(); key != "" {
			result = r.w.Project(result, "index", r.w.String(key, r.pos))
		} else if r.peek() == ']' {
			result = r.w.Primitive("Array", result)
		} else {
			result = r.w.Project(result, "index", r.union())
		}
		r.eat("]")
	}
	_ = r.eat("?") || r.eat("!")
	return result
}

func (r *docTypeReader) primary() facts.ExprID {
	switch c := r.peek(); {
	case c == '(':
		return r.parenthesised()
	case r.eat("{"):
		return r.object()
	case r.eat("["):
		return r.w.Group(facts.Tuple, r.list("]")...)
	case c == '"' || c == '\'' || c == '`':
		r.quoted()
		return r.w.Primitive("String")
	case '0' <= c && c <= '9' || r.eat("-"):
		r.name()
		return r.w.Primitive("Number")
	case r.eatWord("typeof"):
		return r.w.Wrap(facts.TypeOf, r.path(facts.ValueSpace))
	case r.eatWord("keyof"):
		r.path(facts.TypeSpace)
		return r.w.Primitive("String")
	case r.eatWord("function"):
		return r.function(":")
	case r.eatWord("new"):
		return r.w.Wrap(facts.ClassOf, r.w.Project(r.function("=>"), "result"))
	}
	named := r.path(facts.TypeSpace)
	isObject := r.w.Text(r.w.Expr(named).Name) == "Object"
	if !r.eat("<") && !r.eat(".<") {
		if isObject {
			return 0
		}
		return named
	}
	if isObject {
		return r.w.Primitive("Record", r.list(">")...)
	}
	return r.w.genericType(named, r.list(">"))
}

func (r *docTypeReader) list(closing string) []facts.ExprID {
	var items []facts.ExprID
	for more := r.peek() != closing[0]; more; more = r.eat(",") {
		items = append(items, r.union())
	}
	r.eat(closing)
	return items
}

// path reads a dotted name, which may start with import("m").
func (r *docTypeReader) path(space facts.Space) (result facts.ExprID) {
	name, pos := r.name()
	if keyword, ok := r.w.keywordType(name, pos); ok || name == "" {
		return keyword
	}
	if name == "import" && r.eat("(") {
		result = r.w.typeModule(r.quoted(), pos)
		r.eat(")")
	} else {
		result = r.w.Add(facts.Expr{Kind: facts.Name, Space: space, Name: r.w.Intern(name), Pos: pos})
	}
	for r.peek() == '.' && int(r.pos)+1 < len(r.text) && isNameByte(r.text[r.pos+1]) {
		r.pos++
		name, pos = r.name()
		result = r.w.Add(facts.Expr{Kind: facts.Member, Space: space, Operand: result, Name: r.w.Intern(name), Pos: pos})
	}
	return result
}

// parenthesised reads `(A | B)` or `(a: A) => B`.
func (r *docTypeReader) parenthesised() facts.ExprID {
	start := r.pos
	r.eat("(")
	isFunction := r.eat(")") || r.eat("...") || r.label() != ""
	if r.pos = start; isFunction {
		return r.function("=>")
	}
	r.eat("(")
	inner := r.union()
	r.eat(")")
	return inner
}

// label reads `name:` or `name?:`, if that is next.
func (r *docTypeReader) label() string {
	start := r.pos
	name, _ := r.name()
	if r.eat("?"); name != "" && r.eat(":") {
		return name
	}
	r.pos = start
	return ""
}

// function reads a parameter list, and the result after arrow.
func (r *docTypeReader) function(arrow string) facts.ExprID {
	if !r.eat("(") {
		return r.w.Primitive("Function")
	}
	here := facts.Span{Start: r.pos, End: r.pos}
	id := r.w.Declare(facts.Function, 0, r.pos, here)
	r.w.Enter(id)
	for more := r.peek() != ')'; more; more = r.eat(",") {
		def := r.w.Def(r.w.Declare(facts.Parameter, 0, r.pos, here))
		repeated, label := r.eat("..."), r.label()
		if def.Type = r.union(); repeated {
			def.Flags |= facts.Variadic
		}
		if repeated && label != "" {
			def.Type = r.w.elementType(def.Type)
		}
		if label == "this" {
			def.Flags |= facts.Receiver
		}
		r.eat("=")
	}
	if r.eat(")") && r.eat(arrow) {
		r.result(r.w.Def(id))
	}
	r.w.Close()
	return r.w.Inline(id)
}

// result reads a function's result, which may be `x is T`.
func (r *docTypeReader) result(def *facts.Def) {
	start := r.pos
	if r.name(); r.eatWord("is") {
		def.Flags |= facts.Predicate
		def.Type, def.Value = r.w.Primitive("Boolean"), r.union()
		return
	}
	r.pos = start
	def.Type = r.union()
}

// object reads the members of `{a: A, [key: string]: B}` after its opening brace.
func (r *docTypeReader) object() facts.ExprID {
	here := facts.Span{Start: r.pos, End: r.pos}
	id := r.w.unnamedType(here)
	for {
		r.eatWord("readonly")
		if r.eat("[") && r.label() != "" {
			r.list("]")
			r.eat(":")
			r.w.indexSignature(here, r.union())
		} else if name, pos := r.name(); name != "" {
			def := r.w.Def(r.w.Declare(facts.Field, r.w.Intern(name), pos, facts.Span{Start: pos, End: r.pos}))
			if r.eat("?"); r.eat(":") {
				def.Type = r.union()
			}
		} else {
			break
		}
		_ = r.eat(",") || r.eat(";")
	}
	r.eat("}")
	r.w.Close()
	return r.w.Inline(id)
}
