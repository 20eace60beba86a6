// Command notices prints the licences of Go and of every module that is linked
// into the given executables. Run it from the root of the checkout.
package main

import (
	"debug/buildinfo"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([.-].*)?$`)

func main() {
	if err := printNotices(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "notices:", err)
		os.Exit(1)
	}
}

func printNotices(executables []string) error {
	versions := map[string]string{}
	for _, executable := range executables {
		info, err := buildinfo.ReadFile(executable)
		if err != nil {
			return err
		}
		for _, module := range info.Deps {
			versions[module.Path] = module.Version
		}
	}
	for _, module := range slices.Sorted(maps.Keys(versions)) {
		folder, err := askGo("list", "-m", "-f", "{{.Dir}}", module)
		if err == nil {
			err = printLicences(module+" "+versions[module], folder)
		}
		if err != nil {
			return err
		}
	}
	goroot, err := askGo("env", "GOROOT")
	if err != nil {
		return err
	}
	if printLicences("Go", goroot) == nil {
		return nil
	}
	// Some distributions move Go's licence out of GOROOT. Its x/ modules carry the same one.
	folder, err := askGo("list", "-m", "-f", "{{.Dir}}", "golang.org/x/text")
	if err != nil {
		return err
	}
	return printLicences("Go", folder)
}

func askGo(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	answer, err := command.Output()
	return strings.TrimSpace(string(answer)), err
}

func printLicences(title, folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return entry.IsDir() || !licenceName.MatchString(entry.Name()) })
	if len(entries) == 0 {
		return fmt.Errorf("%s has no licence file in %s", title, folder)
	}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err == nil {
			_, err = fmt.Printf("==== %s: %s ====\n\n%s\n", title, entry.Name(), text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
