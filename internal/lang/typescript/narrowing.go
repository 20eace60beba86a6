package typescript

import (
	"slices"

	"strata/internal/facts"
)

// maxTests bounds what one condition may say, which keeps long chains of && linear.
const maxTests = 8

// test is one thing that a condition tells of the type of target.
type test struct {
	kind          facts.BindKind
	target, value facts.ExprID
}

// outcome is a condition's value and what holds on each of its results.
type outcome struct {
	value               facts.ExprID
	whenTrue, whenFalse []test
}

func (o outcome) negated() outcome { return outcome{o.value, o.whenFalse, o.whenTrue} }

func (w *walker) narrow(tests []test, where facts.Span) {
	for _, t := range tests {
		w.Bind(facts.Bind{Kind: t.kind, Target: t.target, Value: t.value, From: where.Start, To: where.End})
	}
}

// condition lowers an expression whose truth may narrow a type.
func (w *walker) condition(n node) outcome {
	switch n.Kind() {
	case "parenthesized_expression":
		if w.docBefore(n.Start()) == nil {
			return w.condition(n.First())
		}
	case "binary_expression":
		return w.binary(n)
	case "unary_expression":
		if n.Field("operator").Text() == "!" {
			result := w.condition(n.Field("argument")).negated()
			result.value = w.Literal("Boolean")
			return result
		}
	case "call_expression":
		call := w.expression(n)
		if e := w.Expr(call); e.Kind == facts.Call && e.List != 0 && w.isPath(w.List(e.List)[0]) {
			return outcome{value: call, whenTrue: []test{{facts.Guard, w.List(e.List)[0], call}}}
		}
		return outcome{value: call}
	}
	return outcome{value: w.expression(n)}
}

func (w *walker) isPath(id facts.ExprID) bool {
	kind := w.Expr(id).Kind
	return kind == facts.Name || kind == facts.Member || kind == facts.Self
}

func (w *walker) binary(n node) outcome {
	left, right, operator := n.Field("left"), n.Field("right"), n.Field("operator").Text()
	switch operator {
	case "&&":
		return w.logical(w.condition(left), right, true)
	case "||":
		return w.logical(w.condition(left), right, false)
	case "===", "==":
		return w.equality(left, right)
	case "!==", "!=":
		return w.equality(left, right).negated()
	}
	first, second := w.expression(left), w.expression(right)
	switch operator {
	case "instanceof":
		return w.typeTest(first, second)
	case "??":
		return outcome{value: w.either(first, second)}
	case "+":
		return outcome{value: w.Group(facts.Arithmetic, first, second)}
	case "<", "<=", ">", ">=", "in":
		return outcome{value: w.Literal("Boolean")}
	}
	return outcome{value: w.Literal("Number")}
}

func (w *walker) logical(first outcome, right node, and bool) outcome {
	if and {
		w.narrow(first.whenTrue, right.Span())
		second := w.condition(right)
		return outcome{value: second.value, whenTrue: joinTests(first.whenTrue, second.whenTrue)}
	}
	w.narrow(first.whenFalse, right.Span())
	second := w.condition(right)
	return outcome{value: w.either(first.value, second.value), whenFalse: joinTests(first.whenFalse, second.whenFalse)}
}

func joinTests(first, second []test) []test {
	all := slices.Concat(first, second)
	return all[max(0, len(all)-maxTests):]
}

var typeofResults = map[string]string{"string": "String", "number": "Number", "boolean": "Boolean", "function": "Function"}

// equality narrows by `typeof x === "string"` and `x.constructor === C`.
func (w *walker) equality(left, right node) outcome {
	if left.Kind() == "unary_expression" && left.Field("operator").Text() == "typeof" {
		target := w.expression(left.Field("argument"))
		w.expression(right)
		if text, _ := stringText(right); typeofResults[text] != "" {
			result := w.typeTest(target, w.Primitive(typeofResults[text]))
			if text == "function" {
				// Narrowing to Function would lose the signature.
				result.whenTrue = nil
			}
			return result
		}
		return outcome{value: w.Literal("Boolean")}
	}
	result := w.typeTest(w.constructorOwner(left, w.expression(left)), w.expression(right))
	result.whenFalse = nil
	return result
}

// constructorOwner returns x if n, which was lowered to value, is `x.constructor`.
func (w *walker) constructorOwner(n node, value facts.ExprID) facts.ExprID {
	if _, property := splitMember(n); property.Text() == "constructor" && w.Expr(value).Kind == facts.Member {
		return w.Expr(value).Operand
	}
	return 0
}

func (w *walker) typeTest(target, class facts.ExprID) outcome {
	result := outcome{value: w.Literal("Boolean")}
	if w.isPath(target) && class != 0 {
		result.whenTrue, result.whenFalse = []test{{facts.Narrow, target, class}}, []test{{facts.Exclude, target, class}}
	}
	return result
}

func (w *walker) ternary(n node) facts.ExprID {
	tested := w.condition(n.Field("condition"))
	then, otherwise := n.Field("consequence"), n.Field("alternative")
	w.narrow(tested.whenTrue, then.Span())
	w.narrow(tested.whenFalse, otherwise.Span())
	return w.either(w.expression(then), w.expression(otherwise))
}

// either is the union of those of items that are known.
func (w *walker) either(items ...facts.ExprID) facts.ExprID {
	items = slices.Compact(slices.DeleteFunc(items, func(id facts.ExprID) bool { return id == 0 }))
	if len(items) == 0 {
		return 0
	}
	return w.Group(facts.Union, items...)
}
