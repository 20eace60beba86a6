package rust

import (
	"slices"
	"strings"
)

// conjunction joins the terms of a Condition.
const conjunction = " && "

// predicate is a cfg test, and whether it holds on linux/amd64.
type predicate struct {
	text  string
	holds bool
}

// hostOptions are set in a debug build with tests on linux/amd64.
var hostOptions = words(`unix test debug_assertions true target_os="linux" target_family="unix" target_arch="x86_64" target_env="gnu"
	target_endian="little" target_pointer_width="64" target_vendor="unknown" target_feature="sse2" panic="unwind"`)

// rareFeatures are seldom among a crate's default features. Any other is taken
// to be, as a file's facts cannot depend on its manifest; the locator corrects the guess.
var rareFeatures = words(`"nightly" "unstable" "no_std" "no-std" "rustc-dep-of-std"`)

func (p predicate) and(other predicate) predicate {
	const maxLength = 400
	if p.text == "" || other.text == "" {
		p.text += other.text
	} else if len(p.text) < maxLength {
		p.text += conjunction + other.text
	}
	return predicate{p.text, p.holds && other.holds}
}

func (p predicate) not() predicate { return predicate{"not(" + p.text + ")", !p.holds} }

func (p predicate) isForTests() bool {
	return slices.Contains(strings.Split(p.text, conjunction), "test")
}

// predicateAt reads the predicate that starts at i.
func (ts tokens) predicateAt(i int) predicate {
	const maxTokens = 500
	name, next := ts.at(i).text, ts.at(i+1).text
	switch {
	case next == "=":
		value := ts.at(i + 2).text
		text := name + "=" + value
		return predicate{text, hostOptions[text] || name == "target_has_atomic" || name == "feature" && !rareFeatures[value]}
	case next != "(" || ts.after(i+1) > i+maxTokens:
		return predicate{name, hostOptions[name]}
	case name == "not" && ts.at(i+2).text == "test":
		// Both the build for use and the one for tests are read.
		return predicate{"not(test)", true}
	case name == "not":
		return ts.predicateAt(i + 2).not()
	}
	var texts []string
	all, some := predicate{holds: true}, false
	for j, closing := i+2, ts.after(i+1)-1; j < closing; j = ts.after(j) {
		if j == i+2 || ts[j-1].text == "," {
			part := ts.predicateAt(j)
			texts, all, some = append(texts, part.text), all.and(part), some || part.holds
		}
	}
	if name == "all" {
		return all
	}
	return predicate{name + "(" + strings.Join(texts, ",") + ")", some}
}
