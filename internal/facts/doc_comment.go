package facts

import (
	"bytes"
	"sort"
	"strings"
)

// maxDocLength bounds a doc comment. Its opening is what readers and search need.
const maxDocLength = 600

// CommentBefore returns the span of the run of comments that ends on the line
// of pos or the line above, with nothing else between. It needs Comments to be set.
func (b *Builder) CommentBefore(pos uint32) (Span, bool) {
	run, found := Span{Start: pos}, false
	for i := sort.Search(len(b.Comments), func(i int) bool { return b.Comments[i].End > pos }) - 1; i >= 0; i-- {
		comment := b.Comments[i]
		// Some grammars count the line feed as part of a line comment.
		end := comment.Start + uint32(len(bytes.TrimRight(b.Source[comment.Start:comment.End], "\n")))
		if !adjoins(b.Source[end:run.Start]) || !b.startsLine(comment.Start) {
			break
		}
		block := bytes.HasPrefix(b.Source[comment.Start:], []byte("/*"))
		if block && found {
			break
		}
		if !found {
			run.End = end
		}
		if run.Start, found = comment.Start, true; block {
			break
		}
	}
	return run, found
}

// adjoins reports whether gap is blank and holds at most one line feed.
func adjoins(gap []byte) bool {
	feeds := 0
	for _, c := range gap {
		if c == '\n' {
			feeds++
		}
		if feeds > 1 || c > ' ' {
			return false
		}
	}
	return true
}

func (b *Builder) startsLine(pos uint32) bool {
	for ; pos > 0 && b.Source[pos-1] != '\n'; pos-- {
		if b.Source[pos-1] > ' ' {
			return false
		}
	}
	return true
}

// DocBefore returns the comments before pos as a Def's Doc.
func (b *Builder) DocBefore(pos uint32) Str {
	span, ok := b.CommentBefore(pos)
	if !ok {
		return 0
	}
	return b.Doc(string(b.Source[span.Start:min(span.End, span.Start+4*maxDocLength)]))
}

// Doc returns a comment or a docstring as a Def's Doc: without comment marks
// or indentation, and cut at a word if it is long.
func (b *Builder) Doc(comment string) Str {
	var text strings.Builder
	for line := range strings.Lines(comment) {
		line = strings.TrimSuffix(strings.TrimSpace(line), "*/")
		text.WriteString(strings.TrimSpace(strings.TrimLeft(line, "/*#!")))
		if text.WriteByte('\n'); text.Len() > 2*maxDocLength {
			break
		}
	}
	doc := strings.TrimSpace(text.String())
	if len(doc) > maxDocLength {
		doc = doc[:maxDocLength]
		if cut := strings.LastIndexAny(doc, " \n"); cut > 0 {
			doc = doc[:cut]
		}
		doc = strings.ToValidUTF8(doc, "") + "…"
	}
	return b.Intern(doc)
}
