// What entities are called, also once they are gone.
#include "scenario/run.h"

uint32_t scn_named_count(const scn_run *run) {
    return run->outline.entity_count;
}

ath_entity scn_named(const scn_run *run, uint32_t nth) {
    return run->named[nth];
}

const char *scn_key_of(const scn_run *run, uint32_t nth) {
    return scn_text(&run->outline, run->outline.entities[nth].key);
}

bool scn_is_named(const scn_run *run, ath_entity entity) {
    const uint32_t nth = scn_table_get(&run->by_handle, entity);
    return nth && run->named[nth - 1] == entity;
}

bool scn_is_projectile(const scn_run *run, ath_entity entity) {
    return ath_has(run->world, entity, ATH_PROJECTILE) || scn_table_get(&run->launched, entity);
}

static ath_id prefab_of(const scn_run *run, ath_entity entity) {
    const ath_id *const living = ath_get(run->world, entity, ATH_PREFAB);
    return living ? *living : scn_table_get(&run->departed, entity);
}

bool scn_is_a(const scn_run *run, ath_entity entity, ath_id prefab) {
    ath_id id = prefab_of(run, entity);
    while (id && id != prefab) {
        id = ((const ath_prefab *)ath_definition(run->outline.content, ATH_KIND_PREFAB, id))->parent;
    }
    return id;
}

// One that is gone has what its prefab gave it.
static ath_name name_component(const scn_run *run, ath_entity entity) {
    const ath_name *const name = ath_exists(run->world, entity)
                                     ? ath_get(run->world, entity, ATH_NAME)
                                     : scn_prefab_value(run->outline.content, prefab_of(run, entity), ATH_NAME);
    return name ? *name : (ath_name){0};
}

static const char *name_in_scenario(const scn_run *run, ath_entity entity) {
    const uint32_t nth = scn_table_get(&run->by_handle, entity);
    return nth ? scn_key_of(run, nth - 1) : NULL;
}

const char *scn_name_of(const scn_run *run, ath_entity entity) {
    return scn_is_named(run, entity) ? name_in_scenario(run, entity) : scn_title_of(run, entity);
}

const char *scn_title_of(const scn_run *run, ath_entity entity) {
    const ath_text own = name_component(run, entity).text;
    if (own || scn_is_named(run, entity)) {
        return own ? ath_string(run->world, own) : name_in_scenario(run, entity);
    }
    const ath_id prefab = prefab_of(run, entity);
    const ath_id spell = scn_table_get(&run->launched, entity);
    return prefab  ? ath_name_of(run->outline.content, ATH_KIND_PREFAB, prefab)
           : spell ? ath_name_of(run->outline.content, ATH_KIND_SPELL, spell)
                   : "something";
}

const char *scn_description_of(const scn_run *run, ath_entity entity) {
    return ath_string(run->world, name_component(run, entity).description);
}
