// Participants, their spellbooks, and what one can do to another.
#include "spell/spell.h"

#include "content/content.h"
#include "ecs/checks.h"
#include "ecs/input.h"
#include "ecs/write.h"

// A prefab written in place is named by its whole trail, of which the end is what people call it.
static void give_a_name(ath_world *world, uint32_t index) {
    const ath_id *const prefab = ath_lookup(world, index, ATH_PREFAB);
    const ath_def *const def = ath_def_of(world->catalog, ATH_KIND_PREFAB, prefab ? *prefab : 0);
    const char *const dot = def->origin == ATH_FROM_MENTION ? strrchr(def->name, '.') : NULL;
    const char *const text = dot ? dot + 1 : prefab ? def->name : "participant";
    const ath_name name = {.text = ath_heap_store(&world->memory, &world->heap, text, (uint32_t)strlen(text), 1)};
    if (name.text) {
        ath_put(world, index, ATH_NAME, &name);
        ath_heap_release(&world->heap, name.text);
    }
}

static void on_participant(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)user;
    const uint32_t index = ath_index(entity);
    if (after && !ath_holds(world, index, ATH_NAME)) {
        give_a_name(world, index);
    }
    for (ath_id pool = ATH_HEALTH; after && pool <= ATH_QI; pool++) {
        if (!ath_holds(world, index, pool)) {
            ath_put(world, index, pool, ath_data_of(world->catalog, ATH_KIND_COMPONENT, pool));
        }
    }
}

typedef struct menu {
    ath_cast_def cast;
    ath_verdict *options;
    uint32_t capacity, count;
} menu;

static ath_list list_of(ath_world *world, ath_entity owner, bool is_public) {
    const ath_spellbook *const book = ath_get(world, owner, ATH_SPELLBOOK);
    return !book ? 0 : is_public ? book->public_spells : book->private_spells;
}

static bool is_listed(const ath_world *world, ath_list entries, ath_id spell) {
    const ath_spellbook_entry *const items = ath_list_items(world, entries);
    for (uint32_t i = 0; i < ath_list_count(world, entries); i++) {
        if (items[i].spell == spell && !items[i].hidden) {
            return true;
        }
    }
    return false;
}

static void list_entries(ath_world *world, menu *choices, ath_list entries, ath_list listed_before, bool takes_any) {
    for (uint32_t i = 0; i < ath_list_count(world, entries); i++) {
        const ath_spellbook_entry entry = ((const ath_spellbook_entry *)ath_list_items(world, entries))[i];
        const ath_spell *const spell = ath_spell_of(world, entry.spell);
        const int32_t shape = spell->targeting.shape;
        const bool takes_target = shape != ATH_TARGET_SELF && shape != ATH_TARGET_NONE && shape != ATH_SOURCE_BASED_AOE;
        if (entry.hidden || !(takes_any || takes_target) || is_listed(world, listed_before, entry.spell)) {
            continue;
        }
        choices->cast.aim.spell = entry.spell;
        if (choices->count < choices->capacity) {
            choices->options[choices->count] = ath_judge_cast_with(world, &choices->cast);
        }
        choices->count++;
    }
}

uint32_t ath_list_options(ath_world *world, ath_entity caster, ath_entity target, ath_verdict *options,
                          uint32_t capacity) {
    if (ath_check_entity(world, caster) != ATH_OK) {
        return 0;
    }
    menu choices = {{caster, {.target = target, .power = 1}}, options, options ? capacity : 0, 0};
    const ath_list offered = target == caster ? 0 : list_of(world, target, true);
    ath_enter(world);
    list_entries(world, &choices, offered, 0, true);
    list_entries(world, &choices, list_of(world, caster, false), offered, !target || target == caster);
    ath_leave(world);
    return choices.count;
}

// Replaces the list with a changed copy, if it has the spell.
static bool enable_in(ath_world *world, ath_list *entries, ath_id spell, bool enabled) {
    const uint32_t count = ath_list_count(world, *entries);
    bool is_copy = false;
    for (uint32_t i = 0; i < count; i++) {
        if (((const ath_spellbook_entry *)ath_list_items(world, *entries))[i].spell != spell) {
            continue;
        }
        *entries = is_copy ? *entries
                           : ath_make_list(world, ath_list_items(world, *entries), count, sizeof(ath_spellbook_entry));
        if (!*entries) {
            return true;
        }
        ((ath_spellbook_entry *)ath_heap_items(&world->heap, *entries))[i].disabled = !enabled;
        is_copy = true;
    }
    return is_copy;
}

ath_result ath_enable_spell(ath_world *world, ath_entity owner, ath_id spell, bool enabled) {
    ATH_RECORD(ath_result, world, ATH_INPUT_ENABLE_SPELL, .id = spell, .entity = owner, .flag = enabled)
    const ath_result result = ath_check_entity(world, owner);
    if (result != ATH_OK) {
        return result;
    }
    ath_spellbook book = {list_of(world, owner, false), list_of(world, owner, true)};
    const bool is_private = enable_in(world, &book.private_spells, spell, enabled);
    if (!enable_in(world, &book.public_spells, spell, enabled) && !is_private) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "that spell is not in the entity's spellbook");
    }
    return ath_set(world, owner, ATH_SPELLBOOK, &book);
}

static const ath_field entry_fields[] = {
    {ATH_FIELD("spell", ath_spellbook_entry, spell, REF), .kind = ATH_KIND_SPELL,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .help = "Which spell."},
    {ATH_FIELD("hidden", ath_spellbook_entry, hidden, BOOL), .help = "Left out of menus."},
    {ATH_FIELD("disabled", ath_spellbook_entry, disabled, BOOL), .help = "Shown, but cannot be cast."},
};
static const ath_shape entry_shape = {ATH_SHAPE(ath_spellbook_entry, entry_fields)};
static const ath_field spellbook_fields[] = {
    {ATH_FIELD("private", ath_spellbook, private_spells, STRUCT), .shape = &entry_shape,
     .flags = ATH_FIELD_LIST | ATH_FIELD_SHORTHAND, .help = "Its owner's to cast."},
    {ATH_FIELD("public", ath_spellbook, public_spells, STRUCT), .shape = &entry_shape, .flags = ATH_FIELD_LIST,
     .help = "For others to cast on its owner."},
};
static const ath_shape spellbook_shape = {ATH_SHAPE(ath_spellbook, spellbook_fields)};

void ath_declare_spellbooks(ath_content *content) {
    ath_declare_component(
        content, ATH_SPELLBOOK,
        (ath_component_def){"spellbook", &spellbook_shape, .help = "The spells that it casts and offers."});
    ath_declare_component(content, ATH_PARTICIPANT,
                          (ath_component_def){"participant", .help = "Fills in a name, 100 health and 100 qi."});
    ath_declare_hook(content, ATH_PARTICIPANT, on_participant);
}
