package cfamily

import (
	"path"
	"strings"
)

var (
	hostPlatforms = words("x86 x86_64 amd64 linux unix posix")
	// otherPlatforms gives each word that names one the platform's usual name.
	otherPlatforms = map[string]string{
		"win": "windows", "win32": "windows", "win64": "windows", "windows": "windows", "msvc": "windows", "cygwin": "cygwin",
		"darwin": "darwin", "macos": "darwin", "osx": "darwin", "ios": "darwin", "android": "android", "fuchsia": "fuchsia",
		"freebsd": "freebsd", "netbsd": "netbsd", "openbsd": "openbsd", "bsd": "bsd", "sunos": "solaris", "solaris": "solaris",
		"aix": "aix", "os390": "zos", "zos": "zos", "ibmi": "ibmi", "haiku": "haiku", "hurd": "hurd", "qnx": "qnx",
		"vxworks": "vxworks", "wasm": "wasm", "emscripten": "wasm", "arm": "arm", "arm64": "arm64", "aarch64": "arm64",
		"mips": "mips", "ppc": "powerpc", "powerpc": "powerpc", "riscv": "riscv", "s390": "s390", "sparc": "sparc",
	}
)

// platformOf returns the condition under which a build takes a file at all, as
// far as its path tells: `arch/arm64/…`, `win/…` or `…_win32.c`.
func platformOf(file string) region {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	parts := append(strings.Split(path.Dir(file), "/"), stem[strings.LastIndexAny(stem, "-_.")+1:])
	for i, part := range parts {
		name := otherPlatforms[strings.ToLower(part)]
		if i > 0 && i < len(parts)-1 && parts[i-1] == "arch" && !hostPlatforms[part] && name == "" {
			name = part
		}
		if name != "" {
			return region{condition: "platform(" + name + ")", inactive: true}
		}
	}
	return region{}
}
