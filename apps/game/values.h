// Values as YAML on one line, by their field tables.
#ifndef GAME_VALUES_H
#define GAME_VALUES_H

#include "game/buffer.h"
#include "scenario/scenario.h"

typedef struct game_scribe {
    game_buffer *out;
    const ath_world *world; // that holds the value's strings and lists
    const scn_run *run;     // to show the simulation's own state too; NULL to write only what content can
    bool has_nameless;      // a reference was to a definition written in place, which content cannot name
} game_scribe;

bool game_is_written(const game_scribe *scribe, const ath_field *field);
// `value` is the struct that has the field. `inherited`, of `base`, is one whose keyed entries are to be taken away.
void game_write_field(game_scribe *scribe, const ath_field *field, const void *value, const ath_world *base,
                      const void *inherited);

#endif
