#include <stdbool.h>
#include <stdint.h>

// One node of a tree, in preorder. The layout is that of the Go type flatNode.
typedef struct {
  uint16_t symbol, field;
  uint32_t start, end;
  int32_t parent;
  // The index that follows the node's last descendant.
  int32_t after;
} FlatNode;

typedef struct {
  FlatNode *nodes;
  uint32_t count;
  bool has_error, too_deep;
} FlatTree;

// Returns a tree with no nodes if the parse ran out of time or memory. The
// caller frees the nodes. Symbols marked in leaves keep no children.
FlatTree strata_parse(const void *language, const char *text, uint32_t length, uint64_t timeout_micros,
                      uint32_t max_depth, const uint8_t *leaves, uint32_t symbol_count);

uint32_t strata_field_count(const void *language);
