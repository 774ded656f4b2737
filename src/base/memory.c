#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): asks for madvise

#include "base/memory.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    CACHE_LINE = 64,
    SMALLEST_SLAB = 1024,
    LONGEST_STRETCH = 128 << 10,
    HURRIED_SLAB = 1 << 20,
    HUGE_PAGE = 2 << 20
};

typedef struct ath_slab {
    struct ath_slab *next;
    size_t size;
} ath_slab;

enum { SLAB_OVERHEAD = sizeof(ath_slab) + CACHE_LINE };

static void *resize_with_libc(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    // A big world is read all over, and with small pages much of its time goes on translating addresses.
    if (!block && new_size >= HUGE_PAGE) {
        void *huge = NULL;
        if (posix_memalign(&huge, HUGE_PAGE, new_size) == 0) {
            // Memory that the heap has used before would otherwise keep its small pages.
            (void)madvise(huge, new_size - new_size % HUGE_PAGE, MADV_DONTNEED);
            (void)madvise(huge, new_size - new_size % HUGE_PAGE, MADV_HUGEPAGE);
        }
        return huge;
    }
#endif
    return realloc(block, new_size);
}

ath_memory ath_make_memory(ath_allocator allocator) {
    if (!allocator.resize) {
        allocator.resize = resize_with_libc;
    }
    return (ath_memory){.allocator = allocator};
}

void *ath_reallocate(ath_memory *memory, void *block, size_t old_size, size_t new_size) {
    void *const moved = memory->allocator.resize(memory->allocator.user, block, old_size, new_size);
    if (!moved) {
        memory->failed = true;
        return NULL;
    }
    memory->used += new_size - old_size;
    return moved;
}

void *ath_allocate(ath_memory *memory, size_t size) {
    void *const block = size ? ath_reallocate(memory, NULL, 0, size) : NULL;
    return block ? memset(block, 0, size) : NULL;
}

void ath_free(ath_memory *memory, void *block, size_t size) {
    if (block) {
        memory->used -= size;
        memory->allocator.resize(memory->allocator.user, block, size, 0);
    }
}

void *ath_grow_items(ath_memory *memory, void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    const size_t most = ATH_MIN((size_t)INT32_MAX, SIZE_MAX / 2 / item_size);
    if (needed > most) {
        memory->failed = true;
        return items;
    }
    const size_t roomy = ATH_MIN(most, (size_t)*capacity + *capacity / 2 + 8);
    const size_t grown = ATH_MAX(needed, roomy);
    void *const moved = ath_reallocate(memory, items, *capacity * item_size, grown * item_size);
    if (!moved) {
        return items;
    }
    *capacity = (uint32_t)grown;
    return moved;
}

// Slabs grow with the arena, so a small one wastes little and a large one is mostly contiguous.
static bool add_slab(ath_memory *memory, ath_arena *arena, size_t needed) {
    const size_t wanted =
        arena->total >= HUGE_PAGE / 2 ? HUGE_PAGE : SLAB_OVERHEAD + ATH_MAX(arena->total / 2, (size_t)SMALLEST_SLAB);
    const size_t size =
        ATH_MAX(memory->is_hurried ? ATH_MIN(wanted, (size_t)HURRIED_SLAB) : wanted, SLAB_OVERHEAD + needed);
    const size_t room = size - SLAB_OVERHEAD;
    ath_slab *const slab = ath_reallocate(memory, NULL, 0, size);
    if (!slab) {
        return false;
    }
    *slab = (ath_slab){.next = arena->slabs, .size = size};
    char *const start = (char *)(slab + 1);
    arena->slabs = slab;
    arena->next = start + (CACHE_LINE - (uintptr_t)start % CACHE_LINE) % CACHE_LINE;
    arena->left = room;
    arena->total += room;
    return true;
}

void *ath_arena_allocate(ath_memory *memory, ath_arena *arena, size_t size) {
    const size_t rounded = size ? (size + 7) & ~(size_t)7 : 8;
    if ((!arena->next || rounded > arena->left) && !add_slab(memory, arena, rounded)) {
        return NULL;
    }
    char *const block = arena->next;
    arena->next += rounded;
    arena->left -= rounded;
    return memset(block, 0, rounded);
}

// A large plot takes whole slabs, so that a walk through it is seldom broken.
static bool add_stretch(ath_memory *memory, ath_plot *plot, size_t block_size) {
    const bool is_large = plot->total >= HUGE_PAGE && !memory->is_hurried;
    const size_t blocks = ATH_MIN(plot->total / 4, (size_t)LONGEST_STRETCH) / block_size + 1;
    const size_t shared = (blocks * block_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    const size_t length = is_large ? ATH_MAX(shared, (size_t)HUGE_PAGE - SLAB_OVERHEAD) : shared;
    ath_arena own = {0};
    char *const stretch = ath_arena_allocate(memory, is_large ? &own : &memory->lasting, length);
    ath_arena_adopt(&memory->lasting, &own);
    *plot = stretch ? (ath_plot){stretch, length, plot->total + length} : *plot;
    return stretch;
}

void *ath_plot_allocate(ath_memory *memory, ath_plot *plot, size_t size) {
    const size_t rounded = (size + 7) & ~(size_t)7;
    if (rounded > plot->left && !add_stretch(memory, plot, rounded)) {
        return NULL;
    }
    char *const block = plot->next;
    plot->next += rounded;
    plot->left -= rounded;
    return block;
}

char *ath_arena_string(ath_memory *memory, ath_arena *arena, const char *text, size_t length) {
    char *const copy = ath_arena_allocate(memory, arena, length + 1);
    if (copy) {
        ath_copy(copy, text, length);
    }
    return copy;
}

void ath_arena_adopt(ath_arena *to, ath_arena *from) {
    while (from->slabs) {
        ath_slab *const slab = from->slabs;
        from->slabs = slab->next;
        slab->next = to->slabs;
        to->slabs = slab;
    }
    *from = (ath_arena){0};
}

void ath_arena_free(ath_memory *memory, ath_arena *arena) {
    while (arena->slabs) {
        ath_slab *const slab = arena->slabs;
        arena->slabs = slab->next;
        ath_free(memory, slab, slab->size);
    }
    *arena = (ath_arena){0};
}
