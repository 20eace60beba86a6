package main

// phase is a stage of a lifecycle, in the order of layers.Stages.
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

// isRoutine reports whether the phase is so common that one step per function is enough.
func (p phase) isRoutine() bool { return p == mutate || p == pass || p == read }

// evidence is why a step has its phase, the strongest first, as in layers.Evidences.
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

// verdict is a phase and the reason for it.
type verdict struct {
	phase    phase
	evidence evidence
}
