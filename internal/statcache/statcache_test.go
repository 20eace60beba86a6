package statcache

import (
	"crypto/sha256"
	"math"
	"os"
	"path/filepath"
	"testing"
)

func write(t *testing.T, path, text string) Stamp {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	stamp, err := StampOf(path)
	if err != nil {
		t.Fatal(err)
	}
	return stamp
}

func expectDigest(t *testing.T, cache *Cache, path string, stamp Stamp, of string) {
	t.Helper()
	if got, err := cache.Digest(path, stamp); err != nil || got != sha256.Sum256([]byte(of)) {
		t.Errorf("the digest is not that of %q (error: %v)", of, err)
	}
}

func TestEditWithinOneTickIsNoticed(t *testing.T) {
	path, cache := filepath.Join(t.TempDir(), "a"), New()
	stamp := write(t, path, "one")
	expectDigest(t, cache, path, stamp, "one")
	// A coarse clock would give the second write the stamp of the first.
	write(t, path, "two")
	expectDigest(t, cache, path, stamp, "two")
}

func TestSavedDigestsSpareReading(t *testing.T) {
	path, saved := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "stat")
	cache := New()
	cache.settled = math.MaxInt64
	stamp := write(t, path, "one")
	expectDigest(t, cache, path, stamp, "one")
	if err := cache.Save(saved); err != nil {
		t.Fatal(err)
	}

	write(t, path, "two")
	expectDigest(t, Load(saved), path, stamp, "one")
	for _, other := range []Stamp{
		{stamp.Size + 1, stamp.Modified, stamp.Changed, stamp.Inode},
		{stamp.Size, stamp.Modified - 1, stamp.Changed, stamp.Inode},
		{stamp.Size, stamp.Modified, stamp.Changed + 1, stamp.Inode},
		{stamp.Size, stamp.Modified, stamp.Changed, stamp.Inode + 1},
	} {
		expectDigest(t, Load(saved), path, other, "two")
	}

	whole, err := os.ReadFile(saved)
	if err != nil {
		t.Fatal(err)
	}
	for at := range whole {
		write(t, saved, string(whole[:at]))
		expectDigest(t, Load(saved), path, stamp, "two")
		write(t, saved, string(whole[:at])+string([]byte{^whole[at]})+string(whole[at+1:]))
		expectDigest(t, Load(saved), path, stamp, "two")
	}
}
