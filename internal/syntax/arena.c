// An allocator for one parse. tree-sitter makes millions of small nodes, and
// freeing them one by one takes a good part of the time that making them did.
#include "arena.h"

#include <stdlib.h>
#include <string.h>

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

enum { GRAIN = 16, SMALL_CLASSES = 64, CLASSES = 128, CHUNK_SIZE = 256 << 10 };
static const size_t MEMORY_LIMIT = (size_t)1 << 30;

// A block's size class is stored in the word before it. A free block links to the next of its class.
typedef struct Link {
  struct Link *next;
} Link;

typedef struct {
  Link *free[CLASSES];
  Link *chunks;
  char *next, *end;
  size_t taken, *exhausted;
} Arena;

static _Thread_local Arena arena;

// Small sizes go up by GRAIN, and larger ones by doubling.
static size_t size_of_class(size_t class) {
  return class < SMALL_CLASSES ? (class + 1) * GRAIN : (size_t)(SMALL_CLASSES * GRAIN) << (class - SMALL_CLASSES + 1);
}

static size_t class_of_size(size_t size) {
  size += sizeof(size_t);
  if (size <= SMALL_CLASSES * GRAIN) {
    return (size - 1) / GRAIN;
  }
  size_t class = SMALL_CLASSES;
  while (size_of_class(class) < size) {
    class++;
  }
  return class;
}

static char *new_chunk(size_t size) {
  Link *chunk = malloc(sizeof(Link) + size);
  if (chunk == NULL) {
    // As tree-sitter's own allocator does. The runner then gives the file up.
    abort();
  }
  chunk->next = arena.chunks;
  arena.chunks = chunk;
  if ((arena.taken += size) > MEMORY_LIMIT) {
    *arena.exhausted = 1;
  }
  return (char *)(chunk + 1);
}

static void *allocate(size_t size) {
  size_t class = class_of_size(size);
  Link *reused = arena.free[class];
  if (reused != NULL) {
    arena.free[class] = reused->next;
    return reused;
  }
  size = size_of_class(class);
  char *block;
  if (size > CHUNK_SIZE / 4) {
    block = new_chunk(size);
  } else {
    if ((size_t)(arena.end - arena.next) < size) {
      arena.next = new_chunk(CHUNK_SIZE);
      arena.end = arena.next + CHUNK_SIZE;
    }
    block = arena.next;
    arena.next += size;
  }
  *(size_t *)block = class;
  return block + sizeof(size_t);
}

static void release(void *block) {
  if (block != NULL) {
    size_t class = ((size_t *)block)[-1];
    ((Link *)block)->next = arena.free[class];
    arena.free[class] = block;
  }
}

static void *allocate_zeroed(size_t count, size_t size) { return memset(allocate(count * size), 0, count * size); }

static void *resize(void *block, size_t size) {
  size_t room = block == NULL ? 0 : size_of_class(((size_t *)block)[-1]) - sizeof(size_t);
  if (block != NULL && size <= room) {
    return block;
  }
  void *moved = allocate(size);
  if (block != NULL) {
    memcpy(moved, block, room);
    release(block);
  }
  return moved;
}

void strata_install_arena(void) { ts_set_allocator(allocate, allocate_zeroed, resize, release); }

void strata_open_arena(size_t *exhausted) { arena.exhausted = exhausted; }

void strata_close_arena(void) {
  for (Link *chunk = arena.chunks, *next; chunk != NULL; chunk = next) {
    next = chunk->next;
    free(chunk);
  }
  memset(&arena, 0, sizeof arena);
}
