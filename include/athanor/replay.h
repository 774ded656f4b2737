// Recordings, replays, and the first difference between two worlds. None of these is for use inside a callback.
#ifndef ATHANOR_REPLAY_H
#define ATHANOR_REPLAY_H

#include "athanor/save.h"

ATH_BEGIN_DECLS

#define ATH_RECORDING_VERSION 1
#define ATH_MAX_CHECK_INTERVAL 10000

typedef enum ath_difference_kind {
    ATH_DIFFERENCE_NONE,
    ATH_DIFFERENCE_WORLD,    // its time, seed or grid, a ledger, or how many events there have been
    ATH_DIFFERENCE_ENTITY,   // whether it exists or has a component, or a field's value
    ATH_DIFFERENCE_CELL,     // its terrain, a fluid's depth, or whether it burns
    ATH_DIFFERENCE_TIMER,    // something that is due later, for `entity` if that is not 0
    ATH_DIFFERENCE_QUESTION, // a replay asks a hook something about `entity` that the recording has no answer to
    ATH_DIFFERENCE_HASH,     // the hashes differ, and no more is known
} ath_difference_kind;

// Text that does not fit is cut. It holds names from content as they are, control characters included.
typedef struct ath_difference {
    ath_difference_kind kind;
    int64_t tick;
    ath_entity entity;
    ath_cell cell;
    char field[160];       // "health.current", "spellbook.private[2].spell", "depth of water"
    char was[80], now[80]; // in the recording or the first world, and in the other; in the units that content uses
    char sentence[480];    // "tick 41: rat (entity 4294967360): health.current was 8 and is now 6"
} ath_difference;

// Finds the first difference: in the clock or the grid, then in entities by index, in cells, and in timers. The worlds
// may be of different content, which is matched by name. There is none exactly when their hashes are equal.
ATH_API ath_result ath_compare(ath_world *was, ath_world *now, ath_difference *difference);

typedef struct ath_recording_def {
    // Gets the recording a piece at a time, each call before it is made. It must not call into the world.
    ath_write_fn *write;
    void *user;
    uint32_t check_every; // ticks; 1 by default
    // Checks hold what has changed, so that a replay can name what differs and its values; true by default.
    // Otherwise they hold a hash.
    bool is_detailed;
} ath_recording_def;

ATH_API ath_recording_def ath_default_recording_def(void);
// Writes a save of the world, and from then on every input. This never changes what happens.
ATH_API ath_result ath_start_recording(ath_world *world, const ath_recording_def *def);
// Writes a last check and the end. If the recording had to end early, returns that error instead.
// Destroying the world in place of this leaves a recording that is cut short.
ATH_API ath_result ath_stop_recording(ath_world *world);
// False as soon as a recording has had to end early; ath_stop_recording() then says why.
ATH_API bool ath_is_recording(const ath_world *world);

typedef struct ath_replay_report {
    ath_difference difference; // the first; its kind is ATH_DIFFERENCE_NONE if every check has passed
    uint64_t calls, checks;    // made, and passed
    bool is_cut_short;         // the recording has no end, and was played as far as it goes
} ath_replay_report;

// Plays a recording in any world, with that world's content, and leaves the world at the first difference or at the
// end. Its space and rule hooks are not called: the recording answers. A difference is no error. ATH_ERROR_SAVE is for
// a recording that is damaged, or that uses something which the content does not have.
ATH_API ath_result ath_replay(ath_world *world, const void *bytes, size_t size, ath_replay_report *report);

ATH_END_DECLS

#endif
