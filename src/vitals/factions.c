// Who likes and hates whom.
#include "vitals/statuses.h"

#include "content/core.h"
#include "content/loader.h"

typedef struct faction {
    ath_list likes, hates;
} faction;

const char *const ath_affects_names[] = {"all", "liked", "hated", "neutral", "notLiked", NULL};

// Under mind control an entity is on its master's side, for better and worse.
static ath_entity side_taken_by(const ath_world *world, ath_entity entity) {
    if (!ath_control_of(world, ath_index(entity))) {
        return entity;
    }
    const ath_entity master = ath_controller(world, entity, ATH_MIND_CONTROL);
    return ath_is_live(world, master) ? master : entity;
}

static ath_id faction_of(const ath_world *world, ath_entity entity) {
    const ath_id *const id = ath_lookup(world, ath_index(entity), ATH_FACTION);
    return id ? *id : 0;
}

ath_disposition ath_get_disposition(const ath_world *world, ath_entity from, ath_entity towards) {
    if (!ath_exists(world, from) || !ath_exists(world, towards)) {
        return ATH_NEUTRAL;
    }
    from = side_taken_by(world, from);
    towards = side_taken_by(world, towards);
    const ath_id own = faction_of(world, from);
    const ath_id other = faction_of(world, towards);
    if (from == towards || !own || !other) {
        return from == towards ? ATH_LIKES : ATH_NEUTRAL;
    }
    const faction *const def = ath_data_of(world->catalog, ATH_KIND_FACTION, own);
    if (ath_has_id(&world->catalog->heap, def->hates, other)) {
        return ATH_HATES;
    }
    return own == other || ath_has_id(&world->catalog->heap, def->likes, other) ? ATH_LIKES : ATH_NEUTRAL;
}

bool ath_is_affected(const ath_world *world, ath_entity source, uint32_t index, int32_t affects) {
    if (affects == ATH_AFFECTS_ALL) {
        return true;
    }
    const ath_disposition feeling = ath_get_disposition(world, source, ath_entity_in(world, index));
    return affects == ATH_AFFECTS_NOT_LIKED ? feeling != ATH_LIKES
           : affects == ATH_AFFECTS_LIKED   ? feeling == ATH_LIKES
           : affects == ATH_AFFECTS_HATED   ? feeling == ATH_HATES
                                            : feeling == ATH_NEUTRAL;
}

static void check_faction(ath_check *check, void *value) {
    const faction *const def = value;
    const ath_heap *const heap = &check->loader->catalog->heap;
    const ath_id *const liked = ath_heap_items(heap, def->likes);
    for (uint32_t i = 0; i < ath_heap_count(heap, def->likes); i++) {
        if (ath_has_id(heap, def->hates, liked[i])) {
            ath_check_error(check, "hates", "a faction cannot both like and hate another");
        }
    }
}

static const ath_field faction_fields[] = {
    {ATH_FIELD("likes", faction, likes, REF), .kind = ATH_KIND_FACTION, .flags = ATH_FIELD_LIST,
     .help = "Its friends."},
    {ATH_FIELD("hates", faction, hates, REF), .kind = ATH_KIND_FACTION, .flags = ATH_FIELD_LIST,
     .help = "Its enemies."},
};
static const ath_shape faction_shape = {ATH_SHAPE(faction, faction_fields), .check = check_faction};

static const ath_field member_fields[] = {{.name = "name",
                                           .type = ATH_TYPE_REF,
                                           .kind = ATH_KIND_FACTION,
                                           .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND}};
static const ath_shape member_shape = {ATH_SHAPE(ath_id, member_fields)};

void ath_declare_factions(ath_content *content) {
    ath_declare_component(content, ATH_FACTION,
                          (ath_component_def){"faction", &member_shape, .help = "Whose side it is on."});
    ath_declare_component(content, ATH_GROUP,
                          (ath_component_def){"group", &ath_tag_name_shape, .help = "For 'groupMembers'."});
    ath_declare_component(content, ATH_RAID,
                          (ath_component_def){"raid", &ath_tag_name_shape, .help = "For 'raidMembers'."});
    content->kinds[ATH_KIND_FACTION] = (ath_kind_def){.section = "factions", .shape = &faction_shape};
}
