// The members of each group, raid and circuit, so that reaching one costs nothing for the others.
#include "spell/spell.h"

#include "base/marks.h"
#include "content/content.h"

static const ath_id listed[ATH_ROSTERS] = {ATH_GROUP, ATH_RAID, ATH_WIRED};

static ath_roster *roster_of(const ath_world *world, ath_id component) {
    uint32_t nth = 0;
    while (nth + 1 < ATH_ROSTERS && listed[nth] != component) {
        nth++;
    }
    return &ath_spell_state_of(world)->rosters[nth];
}

static void leave(ath_roster *roster, uint32_t index) {
    ath_membership *const members = roster->members.items;
    const ath_membership own = members[index];
    if (own.tag) {
        *(own.previous ? &members[own.previous - 1].next : &roster->firsts.items[own.tag]) = own.next;
    }
    if (own.next) {
        members[own.next - 1].previous = own.previous;
    }
    members[index] = (ath_membership){0};
}

static void join(ath_roster *roster, uint32_t index, ath_id tag) {
    const uint32_t first = roster->firsts.items[tag];
    roster->members.items[index] = (ath_membership){tag, first, 0};
    if (first) {
        roster->members.items[first - 1].previous = index + 1;
    }
    roster->firsts.items[tag] = index + 1;
}

static void on_membership(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before;
    ath_roster *const roster = roster_of(world, (ath_id)((const ath_component *)user - world->catalog->components));
    const ath_id tag = after ? *(const ath_id *)after : 0;
    if (ATH_EXTEND(&world->memory, &roster->members, ath_index_limit(world)) &&
        ATH_EXTEND(&world->memory, &roster->firsts, ath_def_count(world->catalog, ATH_KIND_TAG) + 1)) {
        leave(roster, ath_index(entity));
        if (tag) {
            join(roster, ath_index(entity), tag);
        }
    }
}

void ath_gather_members(ath_world *world, ath_id component, ath_id tag, ath_indices *found) {
    const ath_roster *const roster = roster_of(world, component);
    found->count = 0;
    for (uint32_t link = tag < roster->firsts.count && !world->memory.failed ? roster->firsts.items[tag] : 0; link;
         link = roster->members.items[link - 1].next) {
        (void)ATH_PUSH(&world->memory, found, link - 1);
    }
    ath_sort_indices(found->items, found->count);
}

void ath_restore_rosters(ath_world *world) {
    for (uint32_t i = 0; i < ATH_ROSTERS; i++) {
        ATH_FOR_HOLDERS(index, world, listed[i]) {
            on_membership(world, ath_entity_in(world, index), NULL, ath_value(world, index, listed[i]),
                          &world->catalog->components[listed[i]]);
        }
    }
}

void ath_declare_rosters(ath_content *content) {
    for (uint32_t i = 0; i < ATH_ROSTERS; i++) {
        ath_declare_index(content, listed[i], on_membership);
    }
}
