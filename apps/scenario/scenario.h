// Scenarios: a world, a script and what should come of it, as the `scenario` section of content.
#ifndef SCENARIO_H
#define SCENARIO_H

#include "athanor/athanor.h"

ATH_BEGIN_DECLS

typedef struct scn_run scn_run;

// Each is optional. Text is safe to show, and lasts until the function returns.
typedef struct scn_observer {
    // Every event once, in order. The events of one instant of passing time come in one call.
    void (*events)(void *user, const ath_event *events, uint32_t count);
    // A sentence about what a step does, if no event will tell of it. A caption is the text of a `say`.
    void (*remark)(void *user, const char *sentence, bool is_caption);
    // "file:line:column: failed at 2.0s: ..."
    void (*failure)(void *user, const char *message);
    void *user;
} scn_observer;

typedef struct scn_options {
    bool has_seed; // otherwise the scenario's own is used
    uint64_t seed;
    uint32_t threads;
    ath_time frame;                 // cuts time into frames of this length; 0 for a tick at a time
    ath_time extra;                 // how long to go on after the steps
    bool reloads;                   // saves and restores the world between steps, which must change nothing
    ath_recording_def recording;    // begins before the map is built, if it has a `write`
    const ath_stopwatch *stopwatch; // times the systems; NULL not to
    scn_observer observer;
} scn_options;

typedef struct scn_tally {
    uint64_t expectations; // tested so far
    uint64_t unmet;        // of those
    bool is_stopped;       // a step failed, so the rest were not run
    bool is_won;           // the goal has been met, whether or not it still is
} scn_tally;

// Call before loading files. Every mistake that can be known without running then fails the load.
bool scn_register(ath_content *content);
bool scn_is_present(const ath_content *content);

// Makes the scenario's world, and runs no step yet. NULL when there is no scenario or memory runs out.
scn_run *scn_start(ath_content *content, const scn_options *options);
// Runs the steps that are due, then one short slice of time that does not pass `limit`. False once the run is over.
bool scn_continue(scn_run *run, ath_time limit);
void scn_destroy(scn_run *run);

// For a host that plays along: lets time pass, with the steps that fall due, and goes on when they are over or have
// failed. With 0 it hands over the events of the host's own calls. False if the world has failed.
bool scn_play(scn_run *run, ath_time duration);

// How far the steps have got, to be kept beside a save or a copy of the world.
typedef struct scn_bookmark {
    uint64_t event_counts[ATH_EVENT_KIND_COUNT];
    ath_time busy_until;
    uint32_t next_step;
    bool is_stopped, is_won;
} scn_bookmark;

scn_bookmark scn_get_bookmark(const scn_run *run);
// Call it once the world has been put back.
void scn_set_bookmark(scn_run *run, const scn_bookmark *bookmark);
// Says who the Nth named entity is; 0 for nobody. False when memory runs out.
bool scn_set_named(scn_run *run, uint32_t nth, ath_entity entity);
// Moves the run to edited content that has a scenario. Entities keep their names, and those with new names are spawned.
// Returns NULL, or else why the run is as it was.
const char *scn_reload(scn_run *run, ath_content *content);

ath_world *scn_world(const scn_run *run);
scn_tally scn_get_tally(const scn_run *run);
// When the run will be over.
ath_time scn_duration(const scn_run *run);

// The entities that the scenario names, in the order written. They may have been destroyed.
uint32_t scn_named_count(const scn_run *run);
ath_entity scn_named(const scn_run *run, uint32_t nth);
// The name itself, as it is written there.
const char *scn_key_of(const scn_run *run, uint32_t nth);
bool scn_is_named(const scn_run *run, ath_entity entity);
// Also once it has landed.
bool scn_is_projectile(const scn_run *run, ath_entity entity);

// These three answer even once the entity is destroyed. Their text is not yet safe to show, and lasts until the world
// next changes. The first is its name in the scenario, else the second.
const char *scn_name_of(const scn_run *run, ath_entity entity);
// What a player would call it: its `name`, else its prefab's, else a projectile's spell.
const char *scn_title_of(const scn_run *run, ath_entity entity);
// "" if it has none.
const char *scn_description_of(const scn_run *run, ath_entity entity);

ATH_END_DECLS

#endif
