// Joins the loaded documents into one, and writes that.
#include "content/loader.h"
#include "read/yaml_writer.h"

// A mapping that is being put together from several.
typedef struct joint {
    ATH_ARRAY(const ath_node *) pairs; // keys and values in turn; a key may come many times
} joint;

typedef struct dumping {
    const ath_content *content;
    ath_memory memory;
    ath_arena arena;
} dumping;

static const ath_node empty_map = {.text = "", .type = ATH_NODE_MAP};

static const ath_node *make_map(dumping *job, const ath_node *const *pairs, uint32_t count) {
    const size_t size = (size_t)2 * count * sizeof(const ath_node *);
    ath_node *const map = ath_arena_allocate(&job->memory, &job->arena, sizeof *map + size);
    if (!map) {
        return &empty_map;
    }
    ath_copy(map + 1, pairs, size);
    *map = (ath_node){.text = "", .children = (const ath_node *const *)(map + 1), .count = count, .type = ATH_NODE_MAP};
    return map;
}

static void add_pair(dumping *job, joint *map, const ath_node *key, const ath_node *value) {
    (void)ATH_PUSH(&job->memory, &map->pairs, key);
    (void)ATH_PUSH(&job->memory, &map->pairs, value);
}

static void add_pairs_of(dumping *job, joint *map, const ath_node *other) {
    for (uint32_t i = 0; i < other->count; i++) {
        add_pair(job, map, ath_key_at(other, i), ath_value_at(other, i));
    }
}

// Frees the joint, and returns it as a mapping with each key once. The content has loaded, so only a section or a
// group of constants can have come twice: those are joined in turn.
static const ath_node *join(dumping *job, joint *map) {
    const ath_node **const pairs = map->pairs.items;
    ath_names places = {0};
    ATH_ARRAY(joint) repeats = {0};
    uint32_t kept = 0;
    for (uint32_t at = 0; at + 1 < map->pairs.count && !job->memory.failed; at += 2) {
        const uint32_t place = ath_names_find(&places, pairs[at]->text);
        if (!place) {
            ath_names_add(&job->memory, &places, pairs[at]->text, kept / 2 + 1);
            pairs[kept++] = pairs[at];
            pairs[kept++] = pairs[at + 1];
        } else if (ATH_EXTEND(&job->memory, &repeats, place)) {
            add_pairs_of(job, &repeats.items[place - 1], pairs[2 * place - 1]);
            add_pairs_of(job, &repeats.items[place - 1], pairs[at + 1]);
            pairs[2 * place - 1] = &empty_map;
        }
    }
    for (uint32_t i = 0; i < repeats.count; i++) {
        if (repeats.items[i].pairs.count) {
            pairs[2 * i + 1] = join(job, &repeats.items[i]);
        }
    }
    const ath_node *const joined = make_map(job, pairs, kept / 2);
    ATH_FREE_ARRAY(&job->memory, &repeats);
    ATH_FREE_ARRAY(&job->memory, &map->pairs);
    ath_names_free(&job->memory, &places);
    return joined;
}

static void add_sections(dumping *job, joint *root, const ath_document *document) {
    static const ath_node prefabs = {.text = "prefabs", .type = ATH_NODE_SCALAR};
    const ath_def *const prefab = ath_prefab_of_file(job->content, document, &job->memory, &job->arena);
    if (prefab) {
        add_pair(job, root, &prefabs, make_map(job, (const ath_node *const[]){prefab->key, prefab->node}, 1));
        return;
    }
    for (uint32_t i = 0; i < document->root->count; i++) {
        const ath_node *const key = ath_key_at(document->root, i);
        const ath_node *const section = ath_value_at(document->root, i);
        const bool is_idle = !section->count && ath_is_built_in_section(job->content, key->text);
        if (!is_idle && !ath_is_same_name(key->text, "include")) {
            add_pair(job, root, key, section);
        }
    }
}

ath_result ath_dump(const ath_content *content, ath_write_fn *write, void *user) {
    if (!content || !write) {
        return ATH_ERROR_ARGUMENT;
    }
    dumping job = {content, ath_make_memory(content->memory.allocator)};
    joint sections = {0};
    for (uint32_t i = 0; i < content->documents.count; i++) {
        if (!content->documents.items[i].is_stock) {
            add_sections(&job, &sections, &content->documents.items[i]);
        }
    }
    const ath_node *const root = join(&job, &sections);
    const ath_result result = job.memory.failed ? ATH_ERROR_MEMORY : ath_write_yaml(root, write, user);
    ath_arena_free(&job.memory, &job.arena);
    return result;
}
