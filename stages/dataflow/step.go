package main

// phase is a stage of a lifecycle.
type phase uint8

const (
	create phase = iota
	validate
	mutate
	pass
	store
	read
	serialize
	destroy
	phases
)

func (p phase) String() string {
	return [...]string{"create", "validate", "mutate", "pass", "store", "read", "serialize", "destroy"}[p]
}

// isRoutine reports whether the phase is so common that one step per function is enough.
func (p phase) isRoutine() bool { return p == mutate || p == pass || p == read }

// evidence is why a step has its phase, the strongest first.
type evidence uint8

const (
	byConstructor evidence = iota
	byLibraryCall
	byFieldWrite
	byAssignment
	byFieldRead
	byMethodBody
	byCalleeBody
	byArgument
	byReturn
	byName
)

func (e evidence) String() string {
	return [...]string{
		"constructor", "library-call", "field-write", "assignment", "field-read",
		"method-body", "callee-body", "argument", "return", "name",
	}[e]
}

// verdict is a phase and the reason for it.
type verdict struct {
	phase    phase
	evidence evidence
}
