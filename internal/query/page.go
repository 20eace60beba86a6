package query

import (
	"math"
	"sort"
)

const (
	// textBudget is the size in bytes to which an answer is fitted if no limit is given.
	textBudget = 2000
	// mostFitted is the highest limit that fitting chooses.
	mostFitted = 60
	// All is the Limit that leaves nothing out.
	All = math.MaxInt32
)

// Page selects a part of each of an answer's lists.
type Page struct {
	// Limit is the most rows of a list. With 0 it is as many as keep the text near 2 KB.
	Limit  int
	Offset int
}

func (p Page) check() error {
	if p.Limit < 0 {
		return &RequestError{"limit", "must not be negative"}
	} else if p.Offset < 0 {
		return &RequestError{"offset", "must not be negative"}
	}
	return nil
}

// Pagination describes the page of an answer's longest list.
type Pagination struct {
	Total    int  `json:"total"`
	Limit    int  `json:"limit"`
	Offset   int  `json:"offset"`
	Returned int  `json:"returned"`
	HasMore  bool `json:"hasMore"`
	// NextOffset is the Offset that gives the next page.
	NextOffset int `json:"nextOffset,omitempty"`
}

func (p Page) of(total int) Pagination {
	returned := min(max(total-p.Offset, 0), p.Limit)
	pagination := Pagination{Total: total, Limit: p.Limit, Offset: p.Offset, Returned: returned}
	if p.Offset < total-returned {
		pagination.HasMore, pagination.NextOffset = true, p.Offset+returned
	}
	return pagination
}

// paged converts the rows that are on a page. The result is never nil.
func paged[From, To any](rows []From, page Page, convert func(From) To) []To {
	return mapped(first(rows[min(page.Offset, len(rows)):], page.Limit), convert)
}

func mapped[From, To any](rows []From, convert func(From) To) []To {
	converted := make([]To, len(rows))
	for i, row := range rows {
		converted[i] = convert(row)
	}
	return converted
}

func first[Row any](rows []Row, limit int) []Row { return rows[:min(len(rows), limit)] }

// fitted builds the page that was asked for, or else the longest whose text is within the budget.
func fitted[R interface{ Text() string }](page Page, budget int, build func(Page) R) R {
	if page.Limit == 0 {
		page.Limit = 1 + sort.Search(mostFitted-1, func(i int) bool {
			return len(build(Page{Limit: i + 2, Offset: page.Offset}).Text()) > budget
		})
	}
	return build(page)
}
