package bert

import "math"

// BatchTokens is the most tokens that one call of Encode takes. Their numbers stay in a core's cache.
const BatchTokens = 128

// stride is the length of a row of activations. It leaves room for a tile that
// starts at the last token, and is no power of two, which would crowd the cache.
const stride = BatchTokens + tileColumns + 16

// Encoder is the working memory of one goroutine. Each matrix has a row for
// each feature and a column for each token, so a vector instruction works on
// several tokens and never splits a sum.
type Encoder struct {
	*Model
	state, query, key, value, context, inner, scores []float32
	// tokens counts the columns in use.
	tokens int
}

// NewEncoder returns an Encoder, which must not outlive the model.
func (m *Model) NewEncoder() *Encoder {
	rows := func(count int) []float32 { return make([]float32, count*stride) }
	return &Encoder{
		Model: m, state: rows(m.Hidden), query: rows(m.Hidden), key: rows(m.Hidden), value: rows(m.Hidden),
		context: rows(m.Hidden), inner: rows(m.Inner), scores: rows(MaxTokens),
	}
}

// Encode returns a vector of length 1 for each text. The texts come from
// Tokens, and have at most BatchTokens together.
func (e *Encoder) Encode(texts ...[]int32) [][]float32 {
	e.lookUp(texts)
	for i := range e.layers {
		e.apply(&e.layers[i], texts)
	}
	vectors, start := make([][]float32, len(texts)), 0
	for i, text := range texts {
		vectors[i] = e.pool(start, len(text))
		start += len(text)
	}
	return vectors
}

// row returns the columns in use of one feature.
func (e *Encoder) row(matrix []float32, feature int) []float32 {
	return matrix[feature*stride:][:e.tokens]
}

func (e *Encoder) lookUp(texts [][]int32) {
	clear(e.state)
	e.tokens = 0
	for _, text := range texts {
		for place, token := range text {
			word, position := e.words[int(token)*e.Hidden:], e.places[place*e.Hidden:]
			for f := range e.Hidden {
				e.state[f*stride+e.tokens] = word[f] + e.segments[f] + position[f]
			}
			e.tokens++
		}
	}
	e.normalize(e.inputNorm)
}

func (e *Encoder) apply(l *layer, texts [][]int32) {
	e.dense(e.query, l.query, e.state)
	e.dense(e.key, l.key, e.state)
	e.dense(e.value, l.value, e.state)
	start := 0
	for _, text := range texts {
		e.attend(start, len(text))
		start += len(text)
	}
	e.addToState(l.merge, e.context)
	e.normalize(l.mergeNorm)

	e.dense(e.inner, l.expand, e.state)
	gelu := geluCurve()
	for f := range e.Inner {
		row := e.row(e.inner, f)
		for t, x := range row {
			row[t] = float32(x * gelu.at(x))
		}
	}
	e.addToState(l.shrink, e.inner)
	e.normalize(l.shrinkNorm)
}

func (e *Encoder) dense(out []float32, by affine, in []float32) {
	inputs := len(by.weight) / len(by.bias)
	multiply(out, operand{by.weight, len(by.bias), inputs, inputs, 1}, in, e.tokens, by.bias)
}

// addToState is a dense layer with a residual connection. The queries are spent by then.
func (e *Encoder) addToState(by affine, in []float32) {
	e.dense(e.query, by, in)
	for f := range e.Hidden {
		state := e.row(e.state, f)
		for t, x := range e.row(e.query, f) {
			state[t] += x
		}
	}
}

// attend lets the tokens of one text look at each other. Its tiles spill into
// the context of the texts after it, so texts must come from left to right.
func (e *Encoder) attend(start, length int) {
	size := e.Hidden / e.Heads
	for head := range e.Heads {
		at := head*size*stride + start
		multiply(e.scores, operand{e.key[at:], length, size, 1, stride}, e.query[at:], length, nil)
		softmax(e.scores, length, float32(1/math.Sqrt(float64(size))))
		multiply(e.context[at:], operand{e.value[at:], size, length, stride, 1}, e.scores, length, nil)
	}
}

// softmax makes each column of a square add up to 1.
func softmax(scores []float32, length int, scale float32) {
	var highest, sums [MaxTokens]float32
	copy(highest[:], scores[:length])
	for r := range length {
		for t, x := range scores[r*stride:][:length] {
			if x > highest[t] {
				highest[t] = x
			}
		}
	}
	exp := expCurve()
	for r := range length {
		row := scores[r*stride:][:length]
		for t, x := range row {
			row[t] = exp.at(float32((x - highest[t]) * scale))
			sums[t] += row[t]
		}
	}
	for t := range length {
		sums[t] = 1 / sums[t]
	}
	for r := range length {
		row := scores[r*stride:][:length]
		for t := range row {
			row[t] *= sums[t]
		}
	}
}

// normalize gives each token's features a mean of 0 and a variance of 1, and then scales them.
func (e *Encoder) normalize(by affine) {
	var means, spreads [BatchTokens]float32
	for f := range e.Hidden {
		for t, x := range e.row(e.state, f) {
			means[t] += x
		}
	}
	for t := range e.tokens {
		means[t] /= float32(e.Hidden)
	}
	for f := range e.Hidden {
		for t, x := range e.row(e.state, f) {
			spreads[t] += float32((x - means[t]) * (x - means[t]))
		}
	}
	for t := range e.tokens {
		spreads[t] = float32(1 / math.Sqrt(float64(spreads[t]/float32(e.Hidden)+e.Epsilon)))
	}
	for f := range e.Hidden {
		row, weight, bias := e.row(e.state, f), by.weight[f], by.bias[f]
		for t, x := range row {
			row[t] = float32((x-means[t])*spreads[t]*weight) + bias
		}
	}
}

func (e *Encoder) pool(start, length int) []float32 {
	if e.FirstToken {
		length = 1
	}
	vector := make([]float32, e.Hidden)
	var squares float32
	for f := range vector {
		for _, x := range e.state[f*stride+start:][:length] {
			vector[f] += x
		}
		squares += float32(vector[f] * vector[f])
	}
	norm := float32(math.Sqrt(float64(squares)))
	for f := range vector {
		vector[f] /= norm
	}
	return vector
}
