// A scenario in progress, as its steps and paths see it.
#ifndef SCENARIO_RUN_H
#define SCENARIO_RUN_H

#include "scenario/outline.h"
#include "scenario/scenario.h"

struct scn_run {
    scn_outline outline;
    scn_options options;
    ath_world *world;
    ath_entity *named;   // one for each of the outline's entities
    scn_table by_handle; // a named entity -> its number, from 1
    scn_table departed;  // a destroyed entity -> its prefab
    scn_table launched;  // a projectile -> its spell
    uint64_t event_counts[ATH_EVENT_KIND_COUNT];
    scn_tally tally;
    bool is_built;
    uint32_t next_step;
    ath_place place;     // of the step that is running
    ath_time busy_until; // when the next step is due
    ath_time duration;
};

// 0 if the word was not written.
ath_entity scn_entity(const scn_run *run, ath_text name);
// Whether the entity comes from the prefab, or from one that extends it.
bool scn_is_a(const scn_run *run, ath_entity entity, ath_id prefab);
// Passes a sentence to the observer.
void scn_remark(const scn_run *run, const text_line *sentence, bool is_caption);
void scn_say(const scn_run *run, ath_text text);
// Stops the run and returns 0 if the entity is gone.
ath_entity scn_existing(scn_run *run, ath_text name);
void scn_report(scn_run *run, ath_place place, const char *message);
// Fails the step that is running, and with it the run.
void scn_stop(scn_run *run, const char *message);
// Stops the run unless the call went well, and returns whether it did.
bool scn_succeeds(scn_run *run, ath_result result);

#endif
