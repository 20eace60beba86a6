#include "tables.h"

#include <stdlib.h>

#include "flatten.h"

Tables *strata_new_tables(const void *grammar) {
  const Language *language = grammar;
  if (language->version != ABI_VERSION) {
    return NULL;
  }
  Tables *tables = calloc(1, sizeof(Tables) + language->state_count * sizeof tables->rows[0]);
  if (tables == NULL) {
    return NULL;
  }
  tables->language = *language;
  for (uint32_t state = 0; state < language->large_state_count; state++) {
    atomic_init(&tables->rows[state], language->large_rows + (size_t)state * language->symbol_count);
  }
  return tables;
}

const uint16_t *strata_expand_row(Tables *tables, uint16_t state) {
  const Language *language = &tables->language;
  uint16_t *row = calloc(language->symbol_count, sizeof *row);
  if (row == NULL) {
    abort();
  }
  // The list has a count of groups, and each group a value, a count and the symbols that have the value.
  const uint16_t *list = language->small_rows + language->small_row_offsets[state - language->large_state_count];
  for (uint16_t groups = *list++; groups > 0; groups--) {
    uint16_t value = *list++;
    for (uint16_t symbols = *list++; symbols > 0; symbols--) {
      row[*list++] = value;
    }
  }
  const uint16_t *earlier = NULL;
  if (atomic_compare_exchange_strong(&tables->rows[state], &earlier, row)) {
    return row;
  }
  free(row);
  return earlier;
}
