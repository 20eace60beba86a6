package cfamily

import (
	"go/constant"
	gotoken "go/token"
	"math"
	"strconv"
	"strings"
)

// environment holds the values of the macros that a file has set so far. Zero means undefined.
type environment map[string]int64

const (
	// definedAsZero and includeGuard stand in an environment for values that are no numbers.
	definedAsZero = math.MinInt64 + iota
	includeGuard
)

// hostMacros are those that GCC sets on linux/amd64.
var hostMacros = environment{
	"__linux__": 1, "__linux": 1, "linux": 1, "__gnu_linux__": 1, "__unix__": 1, "__unix": 1, "unix": 1, "__ELF__": 1,
	"__x86_64__": 1, "__x86_64": 1, "__amd64__": 1, "__amd64": 1, "__LP64__": 1, "_LP64": 1, "__SSE__": 1, "__SSE2__": 1,
	"__GNUC__": 12, "__GLIBC__": 2, "__STDC__": 1, "__STDC_VERSION__": 201710, "__STDC_HOSTED__": 1,
	"__SIZEOF_POINTER__": 8, "__SIZEOF_LONG__": 8, "__SIZEOF_INT128__": 16, "__ATOMIC_RELAXED": definedAsZero,
	"__BYTE_ORDER__": 1234, "__ORDER_LITTLE_ENDIAN__": 1234, "__ORDER_BIG_ENDIAN__": 4321, "__KERNEL__": 1, "true": 1,
}

// lookUp guesses that a build sets a project's own switch for Linux or POSIX,
// and Kconfig's options other than those for debugging, but nothing else.
func (e environment) lookUp(name string) int64 {
	if value, ok := e[name]; ok {
		return value
	}
	if value, ok := hostMacros[name]; ok {
		return value
	}
	if strings.HasSuffix(name, "_LINUX") || strings.HasSuffix(name, "_POSIX") || strings.HasSuffix(name, "_UNIX") ||
		strings.HasPrefix(name, "CONFIG_") && !strings.Contains(name, "DEBUG") {
		return 1
	}
	return 0
}

// apply follows a #define or an #undef.
func (e environment) apply(line tokens) {
	switch name := line.at(1).text; line[0].text {
	case "undef":
		e[name] = 0
	case "define":
		e[name] = 1
		if len(line) == 3 {
			if e[name] = (&evaluation{environment: e, rest: line[2:]}).operand(); e[name] == 0 {
				e[name] = definedAsZero
			}
		}
	}
}

// holds reports whether the test of an #if or the like passes.
func (e environment) holds(line tokens) bool {
	const maxTokens = 1000
	switch line[0].text {
	case "else":
		return true
	case "ifdef", "elifdef":
		return e.lookUp(line.at(1).text) != 0
	case "ifndef", "elifndef":
		return e.lookUp(line.at(1).text) == 0
	}
	return len(line) < maxTokens && (&evaluation{environment: e, rest: line[1:]}).binary(1) != 0
}

// evaluation computes the expression at the start of rest.
type evaluation struct {
	environment
	rest tokens
}

func (v *evaluation) take() token {
	t := v.rest.at(0)
	v.rest = v.rest[min(1, len(v.rest)):]
	return t
}

// operators are those of Go that mean the same, and bind as tightly in the tests that people write.
var operators = map[string]gotoken.Token{
	"||": gotoken.LOR, "&&": gotoken.LAND, "==": gotoken.EQL, "!=": gotoken.NEQ, "<=": gotoken.LEQ, ">=": gotoken.GEQ,
	"<": gotoken.LSS, ">": gotoken.GTR, "+": gotoken.ADD, "-": gotoken.SUB, "*": gotoken.MUL, "&": gotoken.AND, "|": gotoken.OR,
}

func (v *evaluation) binary(precedence int) int64 {
	left := v.operand()
	for {
		operator, length := operators[v.rest.at(0).text+v.rest.at(1).text], 2
		if operator == gotoken.ILLEGAL {
			operator, length = operators[v.rest.at(0).text], 1
		}
		if operator.Precedence() < precedence {
			return left
		}
		v.rest = v.rest[min(length, len(v.rest)):]
		left = compute(left, operator, v.binary(operator.Precedence()+1))
	}
}

func compute(left int64, operator gotoken.Token, right int64) int64 {
	x, y := constant.MakeInt64(left), constant.MakeInt64(right)
	switch {
	case operator == gotoken.LOR:
		return truth(left != 0 || right != 0)
	case operator == gotoken.LAND:
		return truth(left != 0 && right != 0)
	case operator.Precedence() == gotoken.EQL.Precedence():
		return truth(constant.Compare(x, operator, y))
	}
	result, _ := constant.Int64Val(constant.BinaryOp(x, operator, y))
	return result
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func (v *evaluation) operand() int64 {
	switch t := v.take(); {
	case t.text == "!":
		return truth(v.operand() == 0)
	case t.text == "-":
		return -v.operand()
	case t.text == "(":
		value := v.binary(1)
		v.take()
		return value
	case t.kind == number:
		value, _ := strconv.ParseInt(strings.TrimRight(t.text, "uUlL"), 0, 64)
		return value
	case t.text == "defined" && v.rest.at(0).text != "(":
		return truth(v.lookUp(v.take().text) != 0)
	case v.rest.at(0).text == "(":
		return v.invocation(t.text)
	case v.lookUp(t.text) > includeGuard:
		return v.lookUp(t.text)
	}
	return 0
}

// invocation computes `defined(X)` and the like. A compiler is taken to have whatever it is asked for.
func (v *evaluation) invocation(name string) int64 {
	argument := v.rest.at(1).text
	for depth := 0; len(v.rest) > 0; {
		if text := v.take().text; text == "(" {
			depth++
		} else if text == ")" {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return truth(strings.HasPrefix(name, "__has_") || (name == "defined" || name == "IS_ENABLED") && v.lookUp(argument) != 0)
}
