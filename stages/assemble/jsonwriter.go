package main

import (
	"io"
	"strconv"
)

// layout says whether the parts of an object or an array get a line each.
type layout bool

const (
	inline  layout = false
	stacked layout = true
)

// flushSize is how much text is gathered before it is written.
const flushSize = 1 << 18

// jsonWriter streams JSON by appending to one buffer, as a document can be
// hundreds of megabytes. Every value follows a call of key or item.
type jsonWriter struct {
	out    io.Writer
	buffer []byte
	err    error
	// The state of the innermost open object or array.
	layout layout
	filled bool
	depth  int
}

// writeJSON writes the object that fill describes.
func writeJSON(out io.Writer, fill func(w *jsonWriter)) error {
	w := &jsonWriter{out: out, buffer: make([]byte, 0, 2*flushSize)}
	w.object(stacked, func() { fill(w) })
	w.flush()
	return w.err
}

func (w *jsonWriter) nest(opening, closing byte, l layout, fill func()) {
	outer := w.layout
	w.buffer = append(w.buffer, opening)
	w.layout, w.filled = l, false
	w.depth++
	fill()
	w.depth--
	if l == stacked && w.filled {
		w.newLine()
	}
	w.buffer = append(w.buffer, closing)
	w.layout, w.filled = outer, true
}

func (w *jsonWriter) object(l layout, fill func()) { w.nest('{', '}', l, fill) }
func (w *jsonWriter) array(l layout, fill func())  { w.nest('[', ']', l, fill) }

func (w *jsonWriter) newLine() {
	// The nesting is fixed by the code, and far from as deep as this.
	const indented = "\n                                "
	w.buffer = append(w.buffer, indented[:1+2*w.depth]...)
}

// item starts the next element of an array.
func (w *jsonWriter) item() *jsonWriter {
	if len(w.buffer) >= flushSize {
		w.flush()
	}
	if w.filled {
		w.buffer = append(w.buffer, ',')
	}
	if w.filled = true; w.layout == stacked {
		w.newLine()
	}
	return w
}

// key starts the next member of an object.
func (w *jsonWriter) key(name string) *jsonWriter {
	w.item().text(name)
	w.buffer = append(w.buffer, ':')
	if w.layout == stacked {
		w.buffer = append(w.buffer, ' ')
	}
	return w
}

// text writes the parts as one string.
func (w *jsonWriter) text(parts ...string) {
	w.buffer = append(w.buffer, '"')
	for _, part := range parts {
		w.buffer = appendEscaped(w.buffer, part)
	}
	w.buffer = append(w.buffer, '"')
}

func (w *jsonWriter) texts(l layout, list []string) {
	w.array(l, func() {
		for _, text := range list {
			w.item().text(text)
		}
	})
}

func (w *jsonWriter) number(n int32)     { w.buffer = strconv.AppendInt(w.buffer, int64(n), 10) }
func (w *jsonWriter) count(n int)        { w.buffer = strconv.AppendInt(w.buffer, int64(n), 10) }
func (w *jsonWriter) fraction(f float64) { w.buffer = strconv.AppendFloat(w.buffer, f, 'f', -1, 64) }
func (w *jsonWriter) boolean(b bool)     { w.buffer = strconv.AppendBool(w.buffer, b) }
func (w *jsonWriter) null()              { w.buffer = append(w.buffer, "null"...) }

// raw and inside spell out the rows of the largest tables, where key and object would cost more than all the rest.
func (w *jsonWriter) raw(json string) *jsonWriter {
	w.buffer = append(w.buffer, json...)
	return w
}

func (w *jsonWriter) bytes(json []byte) { w.buffer = append(w.buffer, json...) }

func (w *jsonWriter) rawIf(wanted bool, json string) {
	if wanted {
		w.raw(json)
	}
}

// inside writes text into a string that is open.
func (w *jsonWriter) inside(text string) { w.buffer = appendEscaped(w.buffer, text) }

// optional writes a member unless its text is empty.
func (w *jsonWriter) optional(name, text string) {
	if text != "" {
		w.key(name).text(text)
	}
}

// mark writes a member that is true, or nothing.
func (w *jsonWriter) mark(name string, set bool) {
	if set {
		w.key(name).boolean(true)
	}
}

// rows writes an array with one inline object a line.
func rows[Row any](w *jsonWriter, list []Row, fill func(Row)) {
	w.array(stacked, func() {
		for _, row := range list {
			w.item().object(inline, func() { fill(row) })
		}
	})
}

func (w *jsonWriter) flush() {
	if w.err == nil {
		_, w.err = w.out.Write(w.buffer)
	}
	w.buffer = w.buffer[:0]
}
