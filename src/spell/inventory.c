// Carrying things. `carried` on the item is the truth, and its hook keeps the holder's list in step.
#include "spell/things.h"

#include "content/loader.h"
#include "ecs/reader.h"
#include "ecs/write.h"
#include "space/space.h"

enum { DEEPEST_PACKING = 16, MOST_STARTING_ITEMS = 10000 };

bool ath_is_a(const ath_world *world, uint32_t index, ath_id prefab) {
    const ath_id *const own = ath_lookup(world, index, ATH_PREFAB);
    ath_id id = own ? *own : 0;
    while (id && id != prefab) {
        id = ((const ath_prefab *)ath_data_of(world->catalog, ATH_KIND_PREFAB, id))->parent;
    }
    return id;
}

const ath_entity *ath_items_of(const ath_world *world, uint32_t holder, uint32_t *count) {
    const ath_carrying *const carrying = ath_lookup(world, holder, ATH_CARRYING);
    *count = ath_list_count(world, carrying ? carrying->items : 0);
    return ath_list_items(world, carrying ? carrying->items : 0);
}

ath_entity ath_holder_of(const ath_world *world, uint32_t item) {
    const ath_entity *const holder = ath_lookup(world, item, ATH_CARRIED);
    return holder ? *holder : 0;
}

bool ath_carries(const ath_world *world, uint32_t holder, ath_id prefab, uint32_t wanted) {
    uint32_t count = 0;
    const ath_entity *const items = ath_items_of(world, holder, &count);
    while (wanted && count-- > 0) {
        wanted -= ath_is_a(world, ath_index(items[count]), prefab);
    }
    return !wanted;
}

void ath_use_up(ath_world *world, uint32_t holder, ath_id prefab, uint32_t count) {
    uint32_t carried = 0;
    ath_items_of(world, holder, &carried);
    for (uint32_t nth = carried; count && nth-- > 0;) {
        const uint32_t item = ath_index(ath_items_of(world, holder, &carried)[nth]);
        if (ath_is_a(world, item, prefab)) {
            ath_delete_with_event(world, item);
            count--;
        }
    }
}

void ath_stow(ath_world *world, uint32_t holder, uint32_t item) {
    ath_take(world, item, ATH_CARRIED);
    ath_take(world, item, ATH_POSITION);
    if (!ath_holds(world, holder, ATH_CARRYING)) {
        ath_put(world, holder, ATH_CARRYING, &(ath_carrying){0});
    }
    ath_carrying *const carrying = ath_lookup(world, holder, ATH_CARRYING);
    ath_entity *const added = carrying ? ath_append_item(world, ATH_CARRYING, &carrying->items, sizeof *added) : NULL;
    if (added) {
        *added = ath_entity_in(world, item);
        ath_put(world, item, ATH_CARRIED, &(ath_entity){ath_entity_in(world, holder)});
    }
}

// The item must be there. The search works in from both ends, where the oldest and the newest are.
static uint32_t place_among(const ath_entity *items, uint32_t count, ath_entity item) {
    uint32_t nth = 0;
    while (items[nth] != item && items[count - 1 - nth] != item) {
        nth++;
    }
    return items[nth] == item ? nth : count - 1 - nth;
}

static void on_carried(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const uint32_t holder = after ? 0 : ath_index(*(const ath_entity *)before);
    ath_carrying *const carrying = after ? NULL : ath_lookup(world, holder, ATH_CARRYING);
    if (!carrying) {
        return;
    }
    uint32_t count = 0;
    const ath_entity *const items = ath_items_of(world, holder, &count);
    ath_remove_item(world, &carrying->items, place_among(items, count, entity));
    carrying->held = carrying->held == entity ? 0 : carrying->held;
    if (!ath_list_count(world, carrying->items)) {
        ath_take(world, holder, ATH_CARRYING);
    }
}

void ath_let_go(ath_world *world, uint32_t item, ath_event_kind kind, ath_id spell, const ath_point *to) {
    const ath_position *const here = ath_whereabouts(world, item);
    const ath_cause outer = ath_because(
        world, ath_tell_of_deed(world, kind, item, ath_holder_of(world, item), spell, false), world->cause.blame);
    ath_take(world, item, ATH_CARRIED);
    if (here) {
        ath_place_at(world, item, to ? *to : ath_point_of(here));
    }
    world->cause = outer;
}

// The component goes with items in it when its holder is destroyed, or can no longer carry.
static void on_carrying(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)entity, (void)user;
    const ath_list list = after ? 0 : ((const ath_carrying *)before)->items;
    for (uint32_t i = 0; i < ath_list_count(world, list); i++) {
        const ath_entity item = ((const ath_entity *)ath_list_items(world, list))[i];
        if (ath_has(world, item, ATH_CARRIED)) {
            ath_let_go(world, ath_index(item), ATH_EVENT_DROPPED, 0, NULL);
        }
    }
}

// Giving a carried thing a place of its own takes it out of the bag.
static void on_position(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    if (!before && after) {
        ath_take(world, ath_index(entity), ATH_CARRIED);
    }
}

static void on_inventory(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)user;
    const ath_inventory *const inventory = after;
    if (!inventory) {
        ath_take(world, ath_index(entity), ATH_CARRYING);
    } else if (inventory->starting_items || inventory->starting_held) {
        ath_signal(world, (ath_event){.kind = ATH_SIGNAL_INVENTORY_SET, .subject = entity});
    }
}

static uint32_t packing_depth(const ath_world *world, uint32_t index) {
    uint32_t depth = 0;
    for (ath_entity holder = ath_holder_of(world, index); holder; holder = ath_holder_of(world, ath_index(holder))) {
        depth++;
    }
    return depth;
}

static ath_entity spawn_into(ath_world *world, uint32_t holder, ath_id prefab) {
    const ath_entity item = ath_create_entity(world, prefab);
    if (item) {
        ath_stow(world, holder, ath_index(item));
    }
    return item;
}

// The list is emptied as it is used, so that reading the component and setting it again spawns nothing twice.
static void fill_inventory(ath_world *world, const ath_event *signal) {
    const uint32_t holder = ath_index(signal->subject);
    ath_inventory *const inventory = ath_value(world, holder, ATH_INVENTORY);
    const bool has_room = packing_depth(world, holder) < DEEPEST_PACKING;
    const ath_inventory wanted = *inventory;
    *inventory = (ath_inventory){.slots = wanted.slots};
    for (uint32_t i = 0; has_room && i < ath_list_count(world, wanted.starting_items); i++) {
        spawn_into(world, holder, ((const ath_id *)ath_list_items(world, wanted.starting_items))[i]);
    }
    if (wanted.starting_items & ATH_IN_WORLD) {
        ath_heap_release(&world->heap, wanted.starting_items);
    }
    const ath_entity held = has_room && wanted.starting_held ? spawn_into(world, holder, wanted.starting_held) : 0;
    if (held && !world->memory.failed) {
        ((ath_carrying *)ath_value(world, holder, ATH_CARRYING))->held = held;
    }
}

void ath_put_away(ath_world *world, uint32_t holder) {
    ath_carrying *const carrying = ath_lookup(world, holder, ATH_CARRYING);
    if (carrying && carrying->held) {
        ath_tell_of_deed(world, ATH_EVENT_HELD, ath_index(carrying->held), ath_entity_in(world, holder), 0, false);
        carrying->held = 0;
    }
}

// `listed` has the items that have been found so far, by index.
static bool lists_its_own(const ath_world *world, uint32_t holder, char *listed) {
    const ath_entity held = ((const ath_carrying *)ath_value(world, holder, ATH_CARRYING))->held;
    uint32_t count = 0;
    const ath_entity *const items = ath_items_of(world, holder, &count);
    bool has_held = !held;
    for (uint32_t i = 0; i < count; i++) {
        if (!ath_is_live(world, items[i]) || listed[ath_index(items[i])] ||
            ath_holder_of(world, ath_index(items[i])) != ath_entity_in(world, holder)) {
            return false;
        }
        listed[ath_index(items[i])] = true;
        has_held |= items[i] == held;
    }
    return has_held;
}

// Holders and what they carry must agree.
void ath_restore_inventories(ath_world *world, ath_reader *reader) {
    const size_t size = ath_count(world, ATH_CARRYING) + ath_count(world, ATH_CARRIED) ? ath_index_limit(world) : 0;
    char *const listed = ath_allocate(&world->memory, size);
    if (!listed) {
        return;
    }
    ATH_FOR_HOLDERS(index, world, ATH_CARRYING) {
        ath_insist(reader, lists_its_own(world, index, listed));
    }
    ATH_FOR_HOLDERS(index, world, ATH_CARRIED) {
        ath_insist(reader, listed[index] && !ath_holds(world, index, ATH_POSITION));
    }
    ath_free(&world->memory, listed, size);
}

// How many entities spawning a prefab makes, as far as the limit. `sizes` remembers them.
static uint32_t size_of(const ath_catalog *catalog, ath_id prefab, uint32_t *sizes, uint32_t depth) {
    const ath_inventory *const inventory =
        prefab && !sizes[prefab] ? ath_prefab_value(catalog, prefab, ATH_INVENTORY) : NULL;
    if (!inventory) {
        return prefab ? ATH_MAX(sizes[prefab], 1U) : 0;
    }
    sizes[prefab] = MOST_STARTING_ITEMS + 1;
    uint32_t size =
        depth < DEEPEST_PACKING ? 1 + size_of(catalog, inventory->starting_held, sizes, depth + 1) : sizes[prefab];
    for (uint32_t i = 0; i < ath_catalog_count(catalog, inventory->starting_items) && size <= MOST_STARTING_ITEMS;
         i++) {
        size += size_of(catalog, ((const ath_id *)ath_catalog_items(catalog, inventory->starting_items))[i], sizes,
                        depth + 1);
    }
    return sizes[prefab] = ATH_MIN(size, MOST_STARTING_ITEMS + 1U);
}

void ath_link_inventories(ath_loader *loader) {
    const uint32_t count = ath_def_count(loader->catalog, ATH_KIND_PREFAB);
    uint32_t *const sizes = ath_scratch_memory(loader, ((size_t)count + 1) * sizeof *sizes);
    for (ath_id id = 1; sizes && id <= count; id++) {
        if (size_of(loader->catalog, id, sizes, 0) > MOST_STARTING_ITEMS) {
            ath_error(loader->report,
                      ath_child_or_self(ath_def_of(loader->catalog, ATH_KIND_PREFAB, id)->node, "inventory")->spot,
                      ATH_PROBLEM_LIMIT,
                      "this inventory holds itself, or more than %d things, or bags more than %d deep",
                      MOST_STARTING_ITEMS, DEEPEST_PACKING);
        }
    }
}

static const ath_field inventory_fields[] = {
    {ATH_FIELD("items", ath_inventory, starting_items, REF), .kind = ATH_KIND_PREFAB,
     .flags = ATH_FIELD_LIST | ATH_FIELD_SHORTHAND, .help = "Spawned into it."},
    {ATH_FIELD("held", ath_inventory, starting_held, REF), .kind = ATH_KIND_PREFAB, .help = "Spawned into its hand."},
    {ATH_FIELD("slots", ath_inventory, slots, INT), .max = 1e6,
     .help = "How many things it can take; any number by default."},
};
static const ath_shape inventory_shape = {ATH_SHAPE(ath_inventory, inventory_fields)};

static const ath_field carrying_fields[] = {
    {ATH_FIELD("held", ath_carrying, held, ENTITY)},
    {ATH_FIELD("items", ath_carrying, items, ENTITY), .flags = ATH_FIELD_LIST},
};
static const ath_shape carrying_shape = {ATH_SHAPE(ath_carrying, carrying_fields)};

void ath_declare_inventories(ath_content *content) {
    ath_declare_component(content, ATH_INVENTORY,
                          (ath_component_def){"inventory", &inventory_shape, .help = "It can carry things."});
    ath_declare_component(
        content, ATH_CARRYING,
        (ath_component_def){"carrying", &carrying_shape, .read_only = true, .help = "What it carries now."});
    ath_declare_hook(content, ATH_INVENTORY, on_inventory);
    ath_declare_hook(content, ATH_CARRYING, on_carrying);
    ath_declare_hook(content, ATH_CARRIED, on_carried);
    ath_declare_hook(content, ATH_POSITION, on_position);
    ath_declare_listener(content, ATH_SIGNAL_INVENTORY_SET, ATH_INVENTORY, fill_inventory);
}
