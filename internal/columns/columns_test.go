package columns

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	pb "strata/proto"
)

type row struct {
	Def                     int32
	Header, Terms           string
	SignatureHash, BodyHash uint64
}

func TestRowsSurviveARoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range 50 {
		rows := make([]row, size)
		for i := range rows {
			rows[i] = row{Def: random.Int32() - 1<<30, Header: strings.Repeat("a", random.IntN(3)), BodyHash: random.Uint64()}
		}
		var table Strings
		message := Pack[pb.DefTextColumns](rows, &table)
		got, err := Unpack[row](message, table.List())
		if err != nil || !slices.Equal(got, rows) {
			t.Fatalf("got %v, %v; want %v", got, err, rows)
		}
		if message.Terms != nil || message.SignatureHash != nil || len(table.List()) > 3 {
			t.Fatalf("empty columns or repeated strings were stored: %v, %q", message, table.List())
		}
	}
}

func TestADamagedTableIsRefused(t *testing.T) {
	for name, message := range map[string]*pb.DefTextColumns{
		"short column":   {Rows: 2, Def: []int32{1}},
		"unknown string": {Rows: 1, Header: []uint32{7}},
		"endless rows":   {Rows: 1 << 31},
	} {
		if _, err := Unpack[row](message, []string{""}); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
