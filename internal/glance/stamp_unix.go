//go:build linux || darwin

package glance

import (
	"strings"

	"golang.org/x/sys/unix"
)

// stampEach opens the folder once, which spares the kernel walking its path for every name.
func stampEach(folder, names string, visit func(stamp)) {
	descriptor, err := unix.Open(folder, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer func() { _ = unix.Close(descriptor) }()
	for name := range strings.SplitSeq(names, "\x00") {
		var stat unix.Stat_t
		if unix.Fstatat(descriptor, name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
			visit(stamp{})
		} else {
			visit(stamp{size: stat.Size, modified: stat.Mtim.Nano(), changed: stat.Ctim.Nano(), inode: int64(stat.Ino)})
		}
	}
}
