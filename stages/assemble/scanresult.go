package main

import (
	"strata/internal/compatjson"
	"strata/internal/graph"
	"strata/internal/narrative"
	pb "strata/proto"
)

// scanResult is scan-result.json, with the keys in the order that its readers know.
type scanResult struct {
	narrative.Narrative
	Files               []compatjson.File           `json:"files"`
	TotalFiles          uint32                      `json:"totalFiles"`
	FilteredByIgnore    uint32                      `json:"filteredByIgnore"`
	EstimatedComplexity string                      `json:"estimatedComplexity"`
	ImportMap           compatjson.Object[[]string] `json:"importMap"`
}

func writeScanResult(path string, story narrative.Narrative, inventory *pb.Inventory, imports *graph.Imports) error {
	importMap := make(compatjson.Object[[]string], len(imports.ImportMap))
	for i, entry := range imports.ImportMap {
		importMap[i].Key, importMap[i].Value = entry.Path, entry.Targets
		if entry.Targets == nil {
			importMap[i].Value = []string{}
		}
	}
	return compatjson.Write(path, scanResult{
		Narrative:           story,
		Files:               compatjson.Files(inventory.Files),
		TotalFiles:          inventory.TotalFiles,
		FilteredByIgnore:    inventory.FilteredByIgnore,
		EstimatedComplexity: inventory.EstimatedComplexity,
		ImportMap:           importMap,
	})
}
