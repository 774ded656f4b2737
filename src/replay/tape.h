// What making and playing a recording share. docs/replay.md has the format.
#ifndef ATH_REPLAY_TAPE_H
#define ATH_REPLAY_TAPE_H

#include "athanor/replay.h"
#include "ecs/input.h"
#include "snapshot/snapshot.h"

// A recording is these eight letters, its version, and records. A record is a length, that many bytes, and a checksum
// of all records so far. Its bytes begin with twice its kind, plus 1 if it comes from inside a hook.
#define ATH_RECORDING_MAGIC "ATHPLAY\x1A"
enum { ATH_LENGTH_SIZE = 4, ATH_RECORD_CHECKSUM_SIZE = 4 };

typedef enum ath_record_kind {
    ATH_RECORD_HEAD,
    ATH_RECORD_STATE,
    ATH_RECORD_CHECK,
    ATH_RECORD_CALL,
    ATH_RECORD_WRITES,
    ATH_RECORD_WRITES_IN_PLACE,
    ATH_RECORD_ANSWER,
    ATH_RECORD_END,
    ATH_RECORD_KIND_COUNT,
} ath_record_kind;

// inputs.c
// Makes the call, and returns what it does.
uint64_t ath_perform(ath_world *world, const ath_input *input);
// Whether its id names nothing, so that the call will be refused in any content.
bool ath_is_void(const ath_world *world, const ath_input *input);
void ath_write_input(ath_writer *writer, const ath_input *input);
ath_input ath_read_input(ath_reader *reader);

// writes.c
// What a call of ath_set(), ath_set_many() or ath_patch() writes.
void ath_write_changes(ath_writer *writer, const ath_input *input);
// The values that some entities' component has now.
void ath_write_present_values(ath_writer *writer, ath_id component, const ath_words *entities);
// Reads either of those, and makes the changes.
void ath_replay_changes(ath_reader *reader, bool is_in_place);

// delta.c
// Writes `now` as pieces of `before` and new bytes.
void ath_write_delta(ath_writer *writer, const ath_bytes *before, const ath_bytes *now);
// Replaces `bytes`, which has what was `before`, with what was `now`.
void ath_read_delta(ath_reader *reader, ath_memory *memory, ath_bytes *bytes);

// questions.c
// The hooks that a world has, as ath_bit()s of their ATH_ASK kinds.
uint32_t ath_hooks_of(const ath_world_def *def);
// Gives `def` those hooks, and no others. Each passes its question to `oracle`, which must outlive them.
typedef struct ath_oracle ath_oracle;
void ath_route_hooks(ath_world_def *def, uint32_t hooks, ath_oracle *oracle);

typedef struct ath_question {
    ath_input asked;  // enough to tell it from others
    ath_input answer; // starts as what holds if nobody answers. `amount` is the number of entities found
    void *subject;    // the hook's own struct
    ath_entity *found;
    uint32_t capacity;
} ath_question;

struct ath_oracle {
    ath_tape tape;
    void (*ask)(ath_world *world, ath_oracle *oracle, ath_question *question);
};

// Has the host's own hook answer.
void ath_ask_own_hook(ath_world *world, const ath_tape *tape, ath_question *question);
uint32_t ath_digest_question(ath_world *world, const ath_question *question);

// loans.c
// Values that the host may write in place, and what they were when last written down.
typedef struct ath_loan {
    ath_entity entity;
    uintptr_t query;
    ath_id component;
    uint32_t shadow; // where its bytes are
} ath_loan;

typedef struct ath_loans {
    ATH_ARRAY(ath_loan) all;
    ath_bytes shadows;
    ath_indices open; // of `all`: the run that each query is on
    uint32_t settled; // how many of `all` have been looked at
} ath_loans;

void ath_add_loans(ath_world *world, ath_memory *memory, ath_loans *loans, const ath_query *query);
// Finds a component that has been written, among open and new loans, and replaces `entities` with those for which it
// has. 0 when there are no more.
ath_id ath_collect_loans(ath_world *world, ath_memory *memory, ath_loans *loans, ath_words *entities);
// Takes the open ones as they are now, after a call that may have changed them.
void ath_renew_loans(ath_world *world, ath_loans *loans);
void ath_clear_loans(ath_loans *loans);
void ath_free_loans(ath_memory *memory, ath_loans *loans);

#endif
