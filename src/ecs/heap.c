#include "ecs/heap.h"

// Handle 0 is a real block of no items, so readers need no special case for it.
enum { EMPTY_WORDS = 2 };
// A short list is not worth sliding, and so keeps all its room.
enum { FEW_TO_MOVE = 16 };

static uint64_t words_for(uint32_t count, uint32_t item_size) {
    return 2 + (uint64_t)count * item_size / sizeof(ath_heap_header);
}

bool ath_heap_start(ath_memory *memory, ath_heap *heap, uint32_t owner) {
    heap->owner = owner;
    if (!ATH_RESERVE(memory, &heap->words, EMPTY_WORDS)) {
        return false;
    }
    memset(heap->words.items, 0, EMPTY_WORDS * sizeof *heap->words.items);
    heap->words.count = EMPTY_WORDS;
    return true;
}

static uint32_t append(ath_memory *memory, ath_heap *heap, uint64_t words) {
    const uint32_t at = heap->words.count;
    if (!ATH_RESERVE(memory, &heap->words, (size_t)ATH_MIN(at + words, UINT32_MAX))) {
        return 0;
    }
    heap->words.count += (uint32_t)words;
    return at;
}

uint32_t ath_heap_allocate(ath_memory *memory, ath_heap *heap, uint32_t count, uint32_t item_size) {
    const uint64_t words = words_for(count, item_size);
    const uint32_t size_class = ath_highest_bit(words - 1) + 1;
    uint32_t at = size_class < ATH_COUNT_OF(heap->spare) ? heap->spare[size_class] : 0;
    if (at) {
        heap->spare[size_class] = ath_heap_count(heap, at);
    } else {
        at = append(memory, heap, heap->owner ? UINT64_C(1) << size_class : words);
    }
    if (!at) {
        return 0;
    }
    ath_heap_header *const header = ath_heap_at(heap, at);
    memset(header, 0, (size_t)words * sizeof *header);
    *header = (ath_heap_header){.count = count, .item_size = (uint16_t)item_size, .size_class = (uint8_t)size_class};
    return at | heap->owner;
}

uint32_t ath_heap_store(ath_memory *memory, ath_heap *heap, const void *items, uint32_t count, uint32_t item_size) {
    const uint32_t handle = count ? ath_heap_allocate(memory, heap, count, item_size) : 0;
    if (handle) {
        ath_copy(ath_heap_items(heap, handle), items, (size_t)count * item_size);
    }
    return handle;
}

static uint32_t words_behind(const ath_heap_header *header) {
    return header->has_slid ? header[-1].count : 0;
}

bool ath_heap_lengthen(ath_heap *heap, uint32_t handle) {
    ath_heap_header *const header = ath_heap_at(heap, handle);
    if (words_behind(header) + words_for(header->count + 1, header->item_size) > UINT64_C(1) << header->size_class) {
        return false;
    }
    memset((char *)(header + 1) + (size_t)header->count++ * header->item_size, 0, header->item_size + 1U);
    return true;
}

uint32_t ath_heap_remove(ath_heap *heap, uint32_t handle, uint32_t nth) {
    ath_heap_header *const header = ath_heap_at(heap, handle);
    const size_t size = header->item_size;
    char *const items = (char *)(header + 1);
    const uint32_t later = --header->count - nth;
    if (later <= nth + FEW_TO_MOVE || size % sizeof *header) {
        memmove(items + nth * size, items + (nth + 1) * size, later * size);
        return handle;
    }
    const uint32_t words = (uint32_t)(size / sizeof *header);
    const uint32_t behind = words_behind(header) + words;
    memmove(header + words, header, sizeof *header + nth * size);
    header[words].has_slid = true;
    header[0] = header[words - 1] = (ath_heap_header){.count = behind};
    return handle + words;
}

void ath_heap_release(ath_heap *heap, uint32_t handle) {
    ath_heap_header *const header = ath_heap_at(heap, handle);
    const uint8_t size_class = header->size_class;
    const uint32_t block = (handle & ~ATH_IN_WORLD) - words_behind(header);
    header->item_size = 0;
    *ath_heap_at(heap, block) = (ath_heap_header){.count = heap->spare[size_class], .size_class = size_class};
    heap->spare[size_class] = block;
}

uint32_t ath_heap_after(const ath_heap *heap, uint32_t handle) {
    return handle + (uint32_t)words_for(ath_heap_count(heap, handle), ath_heap_at(heap, handle)->item_size);
}

bool ath_heap_holds(const ath_heap *heap, uint32_t handle) {
    const uint32_t at = handle & ~ATH_IN_WORLD;
    if ((handle & ATH_IN_WORLD) != heap->owner || at >= heap->words.count) {
        return false;
    }
    const ath_heap_header *const header = ath_heap_at(heap, handle);
    return header->item_size && at + words_for(header->count, header->item_size) <= heap->words.count;
}

const void *ath_heap_read(const ath_heap *heap, uint32_t handle, uint32_t *count) {
    const uint32_t safe = ath_heap_holds(heap, handle) ? handle : 0;
    if (count) {
        *count = ath_heap_count(heap, safe);
    }
    return ath_heap_items(heap, safe);
}

bool ath_heap_copy(ath_memory *memory, ath_heap *to, const ath_heap *from) {
    memcpy(to->spare, from->spare, sizeof to->spare);
    return ATH_COPY_ARRAY(memory, &to->words, &from->words);
}
