// Plays a recording, and trusts none of it. Calls are read in a loop; checks and answers are read from inside them, as
// the world ticks and asks.
#include "replay/tape.h"

#include "base/hasher.h"
#include "snapshot/compare.h"

#include <stdio.h>

enum { HEAD_SIZE = ATH_MAGIC_SIZE + ATH_VERSION_SIZE, FRAME_SIZE = ATH_LENGTH_SIZE + ATH_RECORD_CHECKSUM_SIZE };
enum { DEEPEST_QUESTION = 40 };

typedef struct player {
    ath_oracle oracle;
    ath_memory memory;
    const uint8_t *at, *end; // of the whole records that are still to play
    uint32_t check_every, questions;
    ath_bytes last_save;
    ath_replay_report *report;
    bool is_over;
    ath_result result;
    char problem[sizeof((ath_world *)NULL)->error];
} player;

typedef struct record {
    ath_reader reader;
    ath_record_kind kind;
    bool is_from_hook;
} record;

static const char *const damaged = "it is damaged: it holds what no run can have given";
static const char *const hook_names[] = {"distance", "sight", "area", "neighbours", "damage", "cast", "decide"};

static uint32_t read_word(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8U | (uint32_t)bytes[2] << 16U | (uint32_t)bytes[3] << 24U;
}

static void give_up(player *self, ath_result result, const char *problem) {
    if (!self->is_over) {
        self->result = result;
        (void)snprintf(self->problem, sizeof self->problem, "%s", problem);
    }
    self->is_over = true;
}

// Checks every whole record, and leaves the player on the first.
static ath_result open_recording(ath_world *world, player *self, const uint8_t *bytes, size_t size) {
    if (size < HEAD_SIZE || memcmp(bytes, ATH_RECORDING_MAGIC, ATH_MAGIC_SIZE) != 0) {
        return ath_fail(world, ATH_ERROR_SAVE, size ? "that is not an Athanor recording" : "the recording is empty");
    }
    if (read_word(bytes + ATH_MAGIC_SIZE) != ATH_RECORDING_VERSION) {
        return ath_fail(world, ATH_ERROR_SAVE,
                        "the recording is of version %u, and this Athanor reads up to version %d",
                        (unsigned)read_word(bytes + ATH_MAGIC_SIZE), ATH_RECORDING_VERSION);
    }
    size_t at = HEAD_SIZE;
    uint64_t checksum = 0;
    uint64_t whole = 0;
    for (; size - at >= FRAME_SIZE && read_word(bytes + at) <= size - at - FRAME_SIZE; whole++) {
        const size_t length = ATH_LENGTH_SIZE + (size_t)read_word(bytes + at);
        checksum = ath_hash_on(checksum, bytes + at, length);
        if ((uint32_t)checksum != read_word(bytes + at + length)) {
            return ath_fail(world, ATH_ERROR_SAVE, "the recording is damaged: a checksum does not match, %zu bytes in",
                            at);
        }
        at += length + ATH_RECORD_CHECKSUM_SIZE;
    }
    self->at = bytes + HEAD_SIZE;
    self->end = bytes + at;
    return whole > 1 ? ATH_OK : ath_fail(world, ATH_ERROR_SAVE, "the recording is cut short before its first state");
}

// False once there is no more to play.
static bool open_record(ath_world *world, player *self, record *next) {
    if (!self->is_over && self->at == self->end) {
        self->is_over = self->report->is_cut_short = true;
    }
    if (self->is_over) {
        return false;
    }
    const uint8_t *const start = self->at + ATH_LENGTH_SIZE;
    next->reader = (ath_reader){.world = world, .at = start, .end = start + read_word(self->at)};
    self->at = next->reader.end + ATH_RECORD_CHECKSUM_SIZE;
    const uint64_t tag = ath_read_number(&next->reader, 2 * ATH_RECORD_KIND_COUNT - 1);
    next->kind = (ath_record_kind)(tag >> 1U);
    next->is_from_hook = tag & 1U;
    return true;
}

// Returns whether play goes on.
static bool close_record(ath_world *world, player *self, record *done) {
    ATH_FREE_ARRAY(&world->memory, &done->reader.names);
    ath_arena_free(&world->memory, &done->reader.scratch);
    if (world->memory.failed || self->memory.failed) {
        give_up(self, ATH_ERROR_MEMORY, "memory ran out");
    } else if (done->reader.failed) {
        give_up(self, ATH_ERROR_SAVE, world->error);
    }
    return !self->is_over;
}

static void play_call(ath_world *world, player *self, record *next) {
    self->report->calls++;
    if (next->kind != ATH_RECORD_CALL) {
        ath_replay_changes(&next->reader, next->kind == ATH_RECORD_WRITES_IN_PLACE);
        close_record(world, self, next);
        return;
    }
    const ath_input input = ath_read_input(&next->reader);
    ath_insist(&next->reader, input.kind >= ATH_INPUT_ADVANCE);
    if (close_record(world, self, next)) {
        ath_perform(world, &input);
    }
}

static bool is_call(const record *next) {
    return next->kind == ATH_RECORD_CALL || next->kind == ATH_RECORD_WRITES || next->kind == ATH_RECORD_WRITES_IN_PLACE;
}

static void differ(ath_world *world, player *self, ath_difference_kind kind, ath_entity entity) {
    self->report->difference = (ath_difference){kind, world->ticks, .entity = entity};
    self->is_over = true;
}

// The recorded world is opened in today's content, so a field that has been added since is no difference.
static void look_into(ath_world *world, player *self, uint64_t hash) {
    ath_world *recorded = NULL;
    const ath_result result =
        ath_open_save(world, world->content, self->last_save.items, self->last_save.count, &recorded);
    if (result == ATH_ERROR_MEMORY) {
        give_up(self, result, "memory ran out");
    } else if (result != ATH_OK) {
        differ(world, self, ATH_DIFFERENCE_HASH, 0);
        ath_tell_difference(world, &self->report->difference, "%s", world->error);
    } else if (ath_hash(recorded) != hash) {
        self->is_over = true;
        ath_find_difference(recorded, world, &self->report->difference);
    }
    ath_destroy_world(recorded);
}

static void play_check(ath_world *world, player *self, record *next) {
    const uint64_t recorded = ath_read_bits(&next->reader, 8);
    const bool is_detailed = ath_bytes_left(&next->reader);
    if (is_detailed) {
        ath_read_delta(&next->reader, &self->memory, &self->last_save);
    }
    const uint64_t hash = close_record(world, self, next) ? ath_hash(world) : 0;
    if (!hash) {
        give_up(self, ATH_ERROR_MEMORY, "memory ran out");
    } else if (hash != recorded && is_detailed) {
        look_into(world, self, hash);
    } else if (hash != recorded) {
        differ(world, self, ATH_DIFFERENCE_HASH, 0);
        ath_tell_difference(world, &self->report->difference, "the hashes differ, and the recording has no details");
    }
    self->report->checks += !self->is_over;
}

static void play_state(ath_world *world, player *self, record *next) {
    ath_read_delta(&next->reader, &self->memory, &self->last_save);
    const ath_result result =
        close_record(world, self, next) ? ath_restore(world, self->last_save.items, self->last_save.count) : ATH_OK;
    if (result != ATH_OK) {
        give_up(self, result, world->error);
    }
}

// Answers that are no longer asked for are passed over, and the checks say whether that matters.
static bool open_outer_record(ath_world *world, player *self, record *next) {
    while (open_record(world, self, next)) {
        if (!next->is_from_hook) {
            return true;
        }
    }
    return false;
}

static bool check_tick(ath_world *world) {
    player *const self = (player *)world->tape;
    record next;
    if (world->ticks % self->check_every == 0 && open_outer_record(world, self, &next)) {
        if (next.kind == ATH_RECORD_CHECK) {
            play_check(world, self, &next);
        } else if (close_record(world, self, &next)) {
            differ(world, self, ATH_DIFFERENCE_WORLD, 0);
            ath_tell_difference(world, &self->report->difference, "the recorded step ended before this tick");
        }
    }
    return !self->is_over;
}

// One that does not fit is left for the second asking.
static void play_answer(ath_world *world, player *self, record *next, ath_question *question) {
    ath_reader *const reader = &next->reader;
    const ath_input answer = ath_read_input(reader);
    const bool is_sound =
        answer.kind == question->asked.kind && (!question->found || (uint64_t)answer.amount <= ath_bytes_left(reader));
    const bool has_list = ath_insist(reader, is_sound) && question->found && answer.amount <= question->capacity;
    for (int64_t i = 0; has_list && i < answer.amount; i++) {
        question->found[i] = ath_read_entity(reader);
    }
    if (close_record(world, self, next)) {
        question->answer = answer;
    }
}

static void answer_question(ath_world *world, ath_oracle *oracle, ath_question *question) {
    player *const self = (player *)oracle;
    const uint32_t digest = ath_digest_question(world, question);
    if (++self->questions > DEEPEST_QUESTION) {
        give_up(self, ATH_ERROR_SAVE, damaged);
    }
    record next;
    for (const uint8_t *start = self->at; open_record(world, self, &next); start = self->at) {
        if (!next.is_from_hook) {
            differ(world, self, ATH_DIFFERENCE_QUESTION, question->asked.entity);
            ath_tell_difference(world, &self->report->difference,
                                "the '%s' hook is asked something that the recording has no answer to",
                                hook_names[question->asked.kind]);
        } else if (is_call(&next)) {
            play_call(world, self, &next);
        } else if (ath_read_bits(&next.reader, 4) == digest) {
            play_answer(world, self, &next, question);
            self->at = question->found && question->answer.amount > question->capacity ? start : self->at;
            break;
        }
    }
    self->questions--;
}

static void ignore_leap(ath_world *world, const ath_content *content) {
    (void)world;
    (void)content;
}

static void play_records(ath_world *world, player *self) {
    for (record next; open_outer_record(world, self, &next);) {
        if (is_call(&next)) {
            play_call(world, self, &next);
        } else if (next.kind == ATH_RECORD_CHECK) {
            play_check(world, self, &next);
        } else if (next.kind == ATH_RECORD_STATE) {
            play_state(world, self, &next);
        } else {
            give_up(self, next.kind == ATH_RECORD_END && self->at == self->end ? ATH_OK : ATH_ERROR_SAVE, damaged);
        }
    }
}

// Returns whether the world is now in the recording's first state, with the recording for its hooks.
static bool start_playing(ath_world *world, player *self) {
    record head;
    record first;
    if (!open_record(world, self, &head) || !open_record(world, self, &first)) {
        return false;
    }
    self->check_every = (uint32_t)ath_read_number(&head.reader, ATH_MAX_CHECK_INTERVAL);
    ath_route_hooks(&world->def, (uint32_t)ath_read_number(&head.reader, UINT8_MAX), &self->oracle);
    if (head.reader.failed || head.kind != ATH_RECORD_HEAD || !self->check_every || first.kind != ATH_RECORD_STATE) {
        give_up(self, ATH_ERROR_SAVE, damaged);
    }
    play_state(world, self, &first);
    return !self->is_over;
}

// Modules note which hooks a world has when it is made, so one that gets its own back is made again.
static void make_again(ath_world *world, player *self) {
    ath_world *const fresh = ath_clone_world(world);
    if (!fresh || ath_become(world, fresh) != ATH_OK) {
        world->memory.failed = true;
        self->is_over = false;
        give_up(self, ATH_ERROR_MEMORY, "memory ran out");
    }
}

static ath_result check_call(ath_world *world, const ath_replay_report *report) {
    const ath_result result = ath_is_usable(world) ? ath_check_at_rest(world) : ath_unusable(world);
    if (result != ATH_OK || !report) {
        return result != ATH_OK ? result : ath_fail(world, ATH_ERROR_ARGUMENT, "the report is NULL");
    }
    return world->tape ? ath_fail(world, ATH_ERROR_STATE, "a world that is being recorded cannot replay") : ATH_OK;
}

ath_result ath_replay(ath_world *world, const void *bytes, size_t size, ath_replay_report *report) {
    ath_result result = check_call(world, report);
    if (result != ATH_OK) {
        return result;
    }
    *report = (ath_replay_report){0};
    player self = {{{.tick = check_tick, .leap = ignore_leap, .space = world->def.space, .rules = world->def.rules},
                    answer_question},
                   ath_make_memory(world->def.allocator),
                   .report = report};
    result = open_recording(world, &self, bytes, bytes ? size : 0);
    if (result != ATH_OK) {
        return result;
    }
    const uint32_t own_hooks = ath_hooks_of(&world->def);
    world->tape = &self.oracle.tape;
    const bool has_started = start_playing(world, &self);
    play_records(world, &self);
    const bool has_other_hooks = has_started && ath_hooks_of(&world->def) != own_hooks;
    world->tape = NULL;
    world->def.space = self.oracle.tape.space;
    world->def.rules = self.oracle.tape.rules;
    if (has_other_hooks) {
        make_again(world, &self);
    }
    ATH_FREE_ARRAY(&self.memory, &self.last_save);
    return self.result == ATH_OK ? ATH_OK
                                 : ath_fail(world, self.result, "the recording cannot be played: %s", self.problem);
}
