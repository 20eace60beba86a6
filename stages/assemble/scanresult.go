package main

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"

	"strata/internal/graph"
	"strata/internal/narrative"
	pb "strata/proto"
)

// writeScanResult writes scan-result.json in the form of package compatjson,
// but as a stream: the import map of a large Go project is tens of megabytes.
func writeScanResult(out io.Writer, story narrative.Narrative, inventory *pb.Inventory, imports *graph.Imports) error {
	return writeJSON(out, func(w *jsonWriter) {
		w.key("name").text(story.Name)
		w.key("description").text(story.Description)
		w.key("languages").texts(stacked, story.Languages)
		w.key("frameworks").texts(stacked, story.Frameworks)
		w.key("files").array(stacked, func() {
			for _, file := range inventory.Files {
				w.item().object(stacked, func() {
					w.key("path").text(file.Path)
					w.key("language").text(file.Language)
					w.key("sizeLines").count(int(file.SizeLines))
					w.key("fileCategory").text(file.FileCategory)
				})
			}
		})
		w.key("totalFiles").count(int(inventory.TotalFiles))
		w.key("filteredByIgnore").count(int(inventory.FilteredByIgnore))
		w.key("estimatedComplexity").text(inventory.EstimatedComplexity)
		w.key("importMap").object(stacked, func() {
			for _, entry := range slices.SortedStableFunc(slices.Values(imports.ImportMap), indexesFirst) {
				w.key(entry.Path).texts(stacked, entry.Targets)
			}
		})
	})
}

// indexesFirst is JavaScript's order of keys, in which a file called "7" comes before all others.
func indexesFirst(a, b *pb.ImportMapEntry) int {
	index := func(key string) uint64 {
		if key == "" || key[0] > '9' || key[0] < '1' && key != "0" {
			return math.MaxUint32
		}
		if index, err := strconv.ParseUint(key, 10, 32); err == nil {
			return index
		}
		return math.MaxUint32
	}
	return cmp.Compare(index(a.Path), index(b.Path))
}
