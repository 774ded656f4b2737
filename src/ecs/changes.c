#include "ecs/changes.h"

#include "ecs/checks.h"

ath_result ath_watch_component(ath_world *world, ath_id component, bool is_watched) {
    const ath_result result = ath_check_id(world, ATH_KIND_COMPONENT, component);
    if (result != ATH_OK) {
        return result;
    }
    ath_column *const column = &world->store.columns[component];
    if (column->refresh || column->component->def->read_only) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "'%.60s' cannot be watched; events tell of it",
                        column->component->def->name);
    }
    column->is_watched = is_watched;
    ath_settle_inertia(column);
    return ATH_OK;
}

// A slot's next entity has another generation, so it is listed apart from the last.
void ath_note_change(ath_world *world, uint32_t index) {
    ath_feed *const feed = &world->feed;
    if (ATH_EXTEND(&world->memory, &feed->noted, ath_index_limit(world)) &&
        feed->noted.items[index] != world->store.generations[index]) {
        feed->noted.items[index] = world->store.generations[index];
        (void)ATH_PUSH(&world->memory, &feed->gathering, ath_entity_in(world, index));
    }
}

void ath_publish_changes(ath_world *world) {
    ath_feed *const feed = &world->feed;
    const ath_words spent = feed->published;
    feed->published = feed->gathering;
    feed->gathering = (ath_words){spent.items, 0, spent.capacity};
    feed->was_reset = feed->is_reset;
    feed->is_reset = false;
    for (uint32_t i = 0; i < feed->published.count; i++) {
        feed->noted.items[ath_index(feed->published.items[i])] = 0;
    }
}

void ath_reset_changes(ath_world *world) {
    ath_publish_changes(world);
    world->feed.published.count = 0;
    world->feed.is_reset = true;
}

void ath_copy_watches(ath_world *to, const ath_world *from) {
    for (ath_id id = 1; id < from->store.column_count; id++) {
        if (from->store.columns[id].is_watched) {
            const char *const name = ath_def_of(from->catalog, ATH_KIND_COMPONENT, id)->name;
            ath_watch_component(to, ath_id_of(to->catalog, ATH_KIND_COMPONENT, name), true);
        }
    }
}

void ath_free_changes(ath_world *world) {
    ATH_FREE_ARRAY(&world->memory, &world->feed.noted);
    ATH_FREE_ARRAY(&world->memory, &world->feed.gathering);
    ATH_FREE_ARRAY(&world->memory, &world->feed.published);
}

ath_changes ath_get_changes(const ath_world *world) {
    if (!world) {
        return (ath_changes){0};
    }
    return (ath_changes){world->feed.published.items, world->feed.published.count, world->feed.was_reset};
}
