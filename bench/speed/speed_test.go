package main

import (
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestEdits(t *testing.T) {
	const body = "def run(self):\n    self.begin()\n    log(1)\n"
	far := strings.Repeat("\n", nearby) + "def other(self):\n        self.finish()\n"
	if got := string(repeatCall([]byte(body + far))); got != body+"    log(1)\n"+far {
		t.Errorf("the repeated call gives %q", got)
	}
	if got := string(addCall([]byte(body+far), localVariables["python"])); got != body+"    edited = 1\n    self.finish()\n"+far {
		t.Errorf("the new call gives %q", got)
	}
	if got := addCall([]byte(body+"    self.finish()\n"), localVariables["python"]); got != nil {
		t.Errorf("a function that is called already gives %q", got)
	}
	const class = "class A {\n  void run() {\n    begin();\n    end();\n  }\n"
	if got := string(addFunction([]byte(class+"}\n"), "java")); got != class+functions["java"]+"}\n" {
		t.Errorf("the new function gives %q", got)
	}
}

func TestMedian(t *testing.T) {
	if odd, even := median([]int64{9, 1, 2}), median([]int64{9, 1, 2, 4}); odd != 2 || even != 3 {
		t.Errorf("got %d and %d, want 2 and 3", odd, even)
	}
}

func TestInOnlyOne(t *testing.T) {
	if got := inOnlyOne([]string{"a", "b"}, []string{"c", "b"}); !slices.Equal(got, []string{"a", "c"}) {
		t.Errorf("got %q", got)
	}
}

func TestMemoryIncludesChildren(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("memory is read from /proc")
	}
	b := &bench{}
	// The inner shell holds 20 MB while the outer one waits.
	c := b.measure([]string{"sh", "-c", `sh -c 'x=$(head -c 20000000 /dev/zero | tr "\0" x); sleep 0.5; :'; :`}, true)
	if b.err != nil || c.peak < 20e6 {
		t.Errorf("the peak is %d (%v)", c.peak, b.err)
	}
}
