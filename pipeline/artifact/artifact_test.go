package artifact

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	pb "strata/proto"
)

func written(t testing.TB, message Message) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.pb.zst")
	if err := Write(path, message, "scan"); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReadPassesOverSkippedFields(t *testing.T) {
	path := written(t, &pb.Inventory{Files: []*pb.InventoryFile{{Path: "a"}, {Path: "b"}}, TotalFiles: 2})
	var whole, partial pb.Inventory
	if err := Read(path, &whole); err != nil || len(whole.Files) != 2 || whole.Header.Scan != "scan" {
		t.Errorf("got %v, %v", &whole, err)
	}
	if err := Read(path, &partial, "files"); err != nil || partial.Files != nil || partial.TotalFiles != 2 {
		t.Errorf("got %v, %v", &partial, err)
	}
}

func TestABadArtifactGetsOneLineWithCauseAndCure(t *testing.T) {
	good, err := os.ReadFile(written(t, &pb.Inventory{TotalFiles: 2}))
	if err != nil {
		t.Fatal(err)
	}
	newer, _ := compress(&pb.Inventory{Header: &pb.Header{Kind: "Inventory", Version: Version + 1}})
	other, _ := compress(&pb.Symbols{Header: &pb.Header{Kind: "Symbols", Version: Version}})
	flipped := append([]byte{}, good...)
	flipped[len(flipped)-6] ^= 1
	for _, c := range []struct {
		data []byte
		want string
	}{
		{good[:len(good)/2], "is damaged"}, {flipped, "is damaged"}, {nil, "is damaged"},
		{newer, "has format version 2"}, {other, `holds "Symbols"`},
	} {
		path := filepath.Join(t.TempDir(), "bad")
		if err := os.WriteFile(path, c.data, 0o644); err != nil {
			t.Fatal(err)
		}
		err := Read(path, &pb.Inventory{})
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "; ") || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestSameScan(t *testing.T) {
	if SameScan("a", "a") != nil || SameScan("a", "a", "b") == nil {
		t.Error("scans were not told apart")
	}
}
