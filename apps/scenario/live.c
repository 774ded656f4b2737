// Carries a run across saves, rewinds and edits of its content.
#include "scenario/run.h"
#include "scenario/steps.h"

#include <stdlib.h>
#include <string.h>

scn_bookmark scn_get_bookmark(const scn_run *run) {
    scn_bookmark bookmark = {.busy_until = run->busy_until,
                             .next_step = run->next_step,
                             .is_stopped = run->tally.is_stopped,
                             .is_won = run->tally.is_won};
    memcpy(bookmark.event_counts, run->event_counts, sizeof run->event_counts);
    return bookmark;
}

// An edit may have taken steps away.
static void fit_to_steps(scn_run *run) {
    uint32_t count = 0;
    ath_content_items(run->outline.content, run->outline.scenario->steps, &count);
    run->next_step = LESSER(run->next_step, count);
}

void scn_set_bookmark(scn_run *run, const scn_bookmark *bookmark) {
    memcpy(run->event_counts, bookmark->event_counts, sizeof run->event_counts);
    run->busy_until = bookmark->busy_until;
    run->next_step = bookmark->next_step;
    run->tally.is_stopped = bookmark->is_stopped;
    run->tally.is_won = bookmark->is_won;
    fit_to_steps(run);
}

bool scn_set_named(scn_run *run, uint32_t nth, ath_entity entity) {
    run->named[nth] = entity;
    return !entity || scn_table_put(&run->by_handle, entity, nth + 1);
}

static bool carry_names_over(scn_run *run, const scn_outline *old, const ath_entity *old_named) {
    bool ok = true;
    for (uint32_t i = 0; i < run->outline.entity_count; i++) {
        const uint32_t was = scn_find_entity(old, scn_key_of(run, i));
        ok &= scn_set_named(run, i, was ? old_named[was - 1] : ath_spawn(run->world, run->outline.entities[i].value));
    }
    return ok;
}

const char *scn_reload(scn_run *run, ath_content *content) {
    scn_outline outline = {0};
    const bool has_outline = scn_start_outline(&outline, content, scn_find(content));
    ath_entity *const named = has_outline ? calloc(outline.entity_count + (size_t)1, sizeof *named) : NULL;
    // The old names are read after the world has let go of their content, so something must hold on to it.
    ath_world *const keeper = named ? ath_create_world((ath_content *)run->outline.content, NULL) : NULL;
    if (!keeper || ath_reload(run->world, content) != ATH_OK) {
        ath_destroy_world(keeper);
        scn_free_outline(&outline);
        free(named);
        return keeper ? ath_last_error(run->world) : "out of memory";
    }
    scn_run old = *run;
    run->outline = outline;
    run->named = named;
    run->by_handle = run->departed = run->launched = (scn_table){0};
    run->duration = scn_steps_duration(&run->outline) + run->options.extra;
    fit_to_steps(run);
    if (!carry_names_over(run, &old.outline, old.named)) {
        scn_stop(run, "out of memory");
    }
    scn_free_outline(&old.outline);
    scn_table_free(&old.by_handle);
    scn_table_free(&old.departed);
    scn_table_free(&old.launched);
    free(old.named);
    ath_destroy_world(keeper);
    return NULL;
}
