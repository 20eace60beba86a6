package layout

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"strata/internal/flowchart"
)

// Text is a label broken into lines.
type Text struct {
	Lines []string
	// Size is the font size and Width that of the longest line.
	Size, Width int
}

// LineHeight returns the distance between two baselines.
func (t Text) LineHeight() int { return t.Size + 4 }

// Height returns the height of all lines.
func (t Text) Height() int { return len(t.Lines) * t.LineHeight() }

// SmallText is the font size of everything but most node labels.
const SmallText = 12

// The widths at which text wraps.
const (
	boxTextWidth     = 256
	diamondTextWidth = 176
	edgeTextWidth    = 160
	loopTextWidth    = 112
)

// sizeBox makes a box of the usual size for its type, or larger if the text needs that.
func sizeBox(node flowchart.Node) Box {
	size, limit := 14, boxTextWidth
	if node.Role == flowchart.RoleDecision || node.Role == flowchart.RoleScript {
		size = SmallText
	}
	if node.Type == flowchart.Decision {
		limit = diamondTextWidth
	}
	box := Box{Label: Wrap(node.Label, size, limit), Subtitle: Wrap(node.Subtitle, SmallText, limit)}
	width, height := max(box.Label.Width, box.Subtitle.Width), box.Label.Height()+box.Subtitle.Height()
	switch node.Type {
	case flowchart.Decision:
		// Text fits a diamond when its shares of the two diagonals add up to at most one.
		box.Height = max(60, 2*height+24)
		box.Width = max(150, (width+8)*box.Height/(box.Height-height)+1)
	case flowchart.Terminal:
		box.Width, box.Height = max(120, width+32), max(44, height+22)
	default:
		box.Width, box.Height = max(220, width+32), max(44, height+22)
	}
	if node.Subtitle != "" {
		box.Height = max(56, box.Height)
	}
	box.Width, box.Height = roundUp(box.Width, 2), roundUp(box.Height, 2)
	return box
}

// Wrap breaks text into lines no wider than limit, at the given font size.
func Wrap(text string, size, limit int) Text {
	wrapped := Text{Size: size}
	text = strings.TrimSpace(strings.Map(drawable, text))
	if text == "" {
		return wrapped
	}
	room := limit * em / size
	for paragraph := range strings.SplitSeq(text, "\n") {
		pieces := unbreakable(paragraph, room)
		lines := fill(pieces, room)
		if count := len(lines); count > 1 {
			// The least room that needs no further line leaves no word alone on the last.
			lines = fill(pieces, sort.Search(room, func(less int) bool { return len(fill(pieces, less)) <= count }))
		}
		for _, line := range lines {
			wrapped.add(strings.Join(line, ""))
		}
	}
	return wrapped
}

// fill puts as many pieces on each line as room allows, and at least one.
func fill(pieces []string, room int) (lines [][]string) {
	start, used := 0, 0
	for i, piece := range pieces {
		if used > 0 && used+advance(strings.TrimRight(piece, " ")) > room {
			lines, start, used = append(lines, pieces[start:i]), i, 0
		}
		used += advance(piece)
	}
	return append(lines, pieces[start:])
}

func (t *Text) add(line string) {
	line = strings.TrimSpace(line)
	t.Lines = append(t.Lines, line)
	t.Width = max(t.Width, (advance(line)*t.Size+em-1)/em)
}

// drawable turns what XML cannot hold, or would show as nothing, into a space.
func drawable(r rune) rune {
	if r != '\n' && unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
		return ' '
	}
	return r
}

// unbreakable cuts a paragraph where Unicode allows a line to end. A word that
// is wider than room is cut after the punctuation of paths and identifiers, and
// failing that between any two characters.
func unbreakable(paragraph string, room int) []string {
	if advance(paragraph) <= room {
		return []string{paragraph}
	}
	var pieces []string
	for state := -1; paragraph != ""; {
		var word string
		word, paragraph, _, state = uniseg.FirstLineSegmentInString(paragraph, state)
		if advance(word) <= room {
			pieces = append(pieces, word)
			continue
		}
		for word != "" {
			end := strings.IndexAny(word, "._:#,(") + 1
			if end == 0 {
				end = len(word)
			}
			if part := word[:end]; advance(part) <= room {
				pieces = append(pieces, part)
			} else {
				for characters := uniseg.NewGraphemes(part); characters.Next(); {
					pieces = append(pieces, characters.Str())
				}
			}
			word = word[end:]
		}
	}
	return pieces
}

// em is the font size in the units of advance.
const em = 1000

// advance estimates the width of text. The reader's font is not known, so the
// figures are generous enough for DejaVu Sans, the widest of the usual ones.
func advance(text string) int {
	total := 0
	for state := -1; text != ""; {
		if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
			total, text, state = total+asciiAdvance(text[0]), text[1:], -1
			continue
		}
		var character string
		var cells int
		character, text, cells, state = uniseg.FirstGraphemeClusterInString(text, state)
		first, _ := utf8.DecodeRuneInString(character)
		switch {
		case first < utf8.RuneSelf:
			total += asciiAdvance(character[0])
		case cells >= 2 && unicode.IsSymbol(first):
			total += 1300
		case unicode.In(first, unicode.Latin, unicode.Greek, unicode.Cyrillic) && cells == 1 && unicode.IsLower(first):
			total += 720
		case cells > 0:
			total += em
		}
	}
	return total
}

func asciiAdvance(c byte) int {
	switch {
	case strings.IndexByte(" iljIJ.,:;'|/\\", c) >= 0:
		return 330
	case strings.IndexByte("ftr()[]-!", c) >= 0:
		return 410
	case strings.IndexByte("mMW@%", c) >= 0:
		return em
	case strings.IndexByte("w#&+<=>^~", c) >= 0:
		return 840
	case c >= 'A' && c <= 'Z':
		return 760
	}
	return 635
}
