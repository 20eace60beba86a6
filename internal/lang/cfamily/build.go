package cfamily

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"strata/internal/lang"
)

const commandsFile = "compile_commands.json"

var buildScripts = words("CMakeLists.txt Makefile makefile GNUmakefile Makefile.am compile_flags.txt meson.build")

func isManifest(file string) bool {
	return path.Base(file) == commandsFile || buildScripts[path.Base(file)]
}

// build holds the include folders that a project's build files name.
type build struct {
	// commands gives a compiled file its own folders, and shared those of all commands.
	commands map[string][]string
	shared   []string
	// declared gives the folders that the scripts in a folder name, and public holds them all.
	declared map[string][]string
	public   map[string]bool
}

func readBuild(project *lang.Project) *build {
	b := &build{commands: map[string][]string{}, declared: map[string][]string{}, public: map[string]bool{}}
	for _, manifest := range project.Manifests {
		if path.Base(manifest.Path) != commandsFile {
			b.readScript(path.Dir(manifest.Path), manifest.Text)
		} else if err := b.readCommands(path.Dir(manifest.Path), manifest.Text, project.Paths); err != nil {
			project.Warn(manifest.Path, "not used, as it is no list of compile commands (%v); generate it again", err)
		}
	}
	return b
}

// commandFolders returns the folders of a file's compile command. A header has none, so it gets everyone's.
func (b *build) commandFolders(file string) []string {
	if folders, ok := b.commands[file]; ok {
		return folders
	}
	return b.shared
}

type command struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`
}

var shellWord = lang.LazyRegexp(`(?:"[^"]*"|'[^']*'|\S)+`)

func (b *build) readCommands(home, text string, paths map[string]bool) error {
	var commands []command
	if err := json.Unmarshal([]byte(text), &commands); err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, c := range commands {
		directory := under(home, c.Directory)
		root, file := splitRoot(under(directory, c.File), paths)
		if _, known := b.commands[file]; known || file == "" {
			continue
		}
		if c.Arguments == nil {
			c.Arguments = shellWord().FindAllString(c.Command, -1)
		}
		var folders []string
		for _, flag := range includeFlags(c.Arguments) {
			if folder, ok := strings.CutPrefix(under(directory, flag)+"/", root); ok && !path.IsAbs(folder) {
				if folders = append(folders, folder); !seen[folder] {
					seen[folder], b.shared = true, append(b.shared, folder)
				}
			}
		}
		b.commands[file] = folders
	}
	return nil
}

// under resolves a path as written on any system against a folder.
func under(folder, written string) string {
	written = strings.ReplaceAll(written, `\`, "/")
	if len(written) > 1 && written[1] == ':' {
		written = "/" + written
	}
	if path.IsAbs(written) {
		return path.Clean(written)
	}
	return path.Join(folder, written)
}

// splitRoot parts a path into where the repository was when the commands were written, and a file of it.
func splitRoot(written string, paths map[string]bool) (root, file string) {
	for file = written; !paths[file]; {
		_, rest, ok := strings.Cut(file, "/")
		if file = rest; !ok {
			return "", ""
		}
	}
	return written[:len(written)-len(file)], file
}

var unquoter = strings.NewReplacer(`"`, "", "'", "")

func includeFlags(arguments []string) (folders []string) {
	for i, argument := range arguments {
		for _, flag := range []string{"-I", "-isystem", "-iquote", "-idirafter", "/I"} {
			folder, ok := strings.CutPrefix(strings.TrimLeft(argument, `"'`), flag)
			if ok && folder == "" && i+1 < len(arguments) {
				folder = arguments[i+1]
			}
			if ok && folder != "" {
				folders = append(folders, unquoter.Replace(folder))
			}
		}
	}
	return folders
}

var (
	scriptComment = lang.LazyRegexp(`#.*`)
	includeCall   = lang.LazyRegexp(`(?i)include_directories\s*\(([^)]*)\)`)
	// The variables that stand for a script's own folder, and for the project's.
	ownFolder  = lang.LazyRegexp(`^\$[({](CMAKE_CURRENT_(SOURCE|LIST)_DIR|srcdir|src|CURDIR)[)}]`)
	rootFolder = lang.LazyRegexp(`^\$[({](\w+_SOURCE_DIR|top_srcdir|srctree)[)}]`)
)

// readScript takes the folders that a CMake, Meson or make script spells out. It runs nothing.
func (b *build) readScript(home, text string) {
	text = scriptComment().ReplaceAllString(text, "")
	written := includeFlags(strings.Fields(strings.ReplaceAll(text, "=-I", "= -I")))
	for _, call := range includeCall().FindAllStringSubmatch(text, -1) {
		written = append(written, strings.Fields(strings.ReplaceAll(unquoter.Replace(call[1]), ",", " "))...)
	}
	for _, word := range written {
		word = strings.TrimSuffix(strings.TrimPrefix(word, "$<BUILD_INTERFACE:"), ">")
		folder := path.Join(home, ownFolder().ReplaceAllString(word, "."))
		if rootFolder().MatchString(word) {
			folder = path.Clean(rootFolder().ReplaceAllString(word, "."))
		}
		if !path.IsAbs(word) && !strings.Contains(folder, "$") && !slices.Contains(b.declared[home], folder) {
			b.declared[home], b.public[folder] = append(b.declared[home], folder), true
		}
	}
}
