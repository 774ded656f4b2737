// Makes a recording. The world takes input between calls, and inside a space or rule hook that a recorded call has
// asked. All else that the host's code does in a call is left out, since a replay runs that code again.
#include "replay/tape.h"

#include "base/hasher.h"

typedef struct recorder {
    ath_oracle oracle;
    ath_recording_def def;
    ath_memory memory; // its own, so that running out ends the recording and not the world
    ath_result result;
    const char *problem;
    uint64_t checksum;
    ath_bytes last_save;
    ath_loans loans;
    ath_words written;
    uint32_t calls;      // under way
    uint32_t hook_depth; // the world's depth in the hook that is answering
    bool has_leapt;      // the world's state must be written before anything else is
    bool is_asked_again; // the last answer did not fit
} recorder;

static recorder *recorder_of(const ath_world *world) {
    return (recorder *)world->tape;
}

static void end_early(ath_world *world, ath_result result, const char *problem) {
    recorder *const self = recorder_of(world);
    if (self->result == ATH_OK) {
        self->result = result;
        self->problem = problem;
    }
    world->takes_input = false;
}

// Returns whether the recording goes on.
static bool check_memory(ath_world *world, bool has_failed) {
    if (has_failed || recorder_of(world)->memory.failed) {
        end_early(world, ATH_ERROR_MEMORY, "memory ran out");
    }
    return recorder_of(world)->result == ATH_OK;
}

static void start_record(ath_world *world, ath_writer *writer, ath_record_kind kind) {
    ath_start_writer(writer, world, true);
    ath_write_bits(writer, 0, ATH_LENGTH_SIZE);
    ath_write_number(writer, (uint32_t)kind << 1U | (recorder_of(world)->calls > 0 && kind != ATH_RECORD_CHECK));
}

static void send_record(ath_world *world, ath_writer *writer) {
    recorder *const self = recorder_of(world);
    ath_bytes *const bytes = &writer->bytes;
    ath_flush_writer(writer);
    if (!writer->memory.failed) {
        for (uint32_t i = 0; i < ATH_LENGTH_SIZE; i++) {
            bytes->items[i] = (char)((bytes->count - ATH_LENGTH_SIZE) >> (8 * i));
        }
        self->checksum = ath_hash_on(self->checksum, bytes->items, bytes->count);
        ath_write_bits(writer, self->checksum, ATH_RECORD_CHECKSUM_SIZE);
        ath_flush_writer(writer);
    }
    if (bytes->count > ATH_MAX_SAVE_SIZE) {
        end_early(world, ATH_ERROR_LIMIT, "one of its records would be over 1 GiB");
    }
    if (check_memory(world, writer->memory.failed)) {
        self->def.write(bytes->items, bytes->count, self->def.user);
    }
    ath_free_writer(writer);
}

static void write_save(ath_world *world, ath_writer *writer) {
    recorder *const self = recorder_of(world);
    ath_writer save;
    ath_start_writer(&save, world, true);
    const ath_result result = ath_write_save(world, &save);
    if (result == ATH_OK) {
        ath_write_delta(writer, &self->last_save, &save.bytes);
        (void)ATH_COPY_ARRAY(&self->memory, &self->last_save, &save.bytes);
    } else {
        end_early(world, result, result == ATH_ERROR_LIMIT ? "the world is too large to save" : "memory ran out");
    }
    ath_free_writer(&save);
}

static void record_check(ath_world *world) {
    const uint64_t hash = recorder_of(world)->result == ATH_OK ? ath_hash(world) : 0;
    if (!check_memory(world, !hash)) {
        return;
    }
    ath_writer writer;
    start_record(world, &writer, ATH_RECORD_CHECK);
    ath_write_bits(&writer, hash, 8);
    if (recorder_of(world)->def.is_detailed) {
        write_save(world, &writer);
    }
    send_record(world, &writer);
}

// Writes down all that has happened to the world outside calls. Returns whether the recording goes on.
static bool catch_up(ath_world *world) {
    recorder *const self = recorder_of(world);
    ath_writer writer;
    if (check_memory(world, world->memory.failed) && self->has_leapt) {
        self->has_leapt = false;
        start_record(world, &writer, ATH_RECORD_STATE);
        write_save(world, &writer);
        send_record(world, &writer);
    }
    for (ath_id component = 0; self->result == ATH_OK &&
                               (component = ath_collect_loans(world, &self->memory, &self->loans, &self->written));) {
        start_record(world, &writer, ATH_RECORD_WRITES_IN_PLACE);
        ath_write_present_values(&writer, component, &self->written);
        send_record(world, &writer);
    }
    return self->result == ATH_OK;
}

// The same, with a last look at every value that has been lent.
static void call_in_loans(ath_world *world) {
    recorder_of(world)->loans.settled = 0;
    catch_up(world);
    ath_clear_loans(&recorder_of(world)->loans);
}

static void record_call(ath_world *world, const ath_input *input) {
    const bool writes =
        input->kind == ATH_INPUT_SET || input->kind == ATH_INPUT_SET_MANY || input->kind == ATH_INPUT_PATCH;
    ath_writer writer;
    start_record(world, &writer, writes ? ATH_RECORD_WRITES : ATH_RECORD_CALL);
    if (writes) {
        ath_write_changes(&writer, input);
    } else {
        ath_write_input(&writer, input);
    }
    send_record(world, &writer);
}

// From a callback that a replay will not run, such as a hook in a dry run. Between calls, a state can stand for it.
static uint64_t take_stray_input(ath_world *world, const ath_input *input) {
    recorder *const self = recorder_of(world);
    if (self->calls) {
        end_early(world, ATH_ERROR_STATE, "a hook changed the world while it was answering another hook");
    }
    self->has_leapt = true;
    world->takes_input = false;
    const uint64_t result = ath_perform(world, input);
    world->takes_input = self->result == ATH_OK;
    return result;
}

static uint64_t take_input(ath_world *world, const ath_input *input) {
    recorder *const self = recorder_of(world);
    if (self->calls ? world->depth != self->hook_depth : world->depth || world->in_callback) {
        return take_stray_input(world, input);
    }
    const bool is_step =
        !self->calls && (input->kind == ATH_INPUT_ADVANCE || input->kind == ATH_INPUT_ADVANCE_UNTIL_READY);
    if (is_step) {
        call_in_loans(world);
    }
    if (catch_up(world) && !ath_is_void(world, input)) {
        record_call(world, input);
    }
    world->takes_input = false;
    self->calls++;
    const uint64_t result = ath_perform(world, input);
    self->calls--;
    if (is_step) {
        ath_clear_loans(&self->loans);
    }
    ath_renew_loans(world, &self->loans);
    world->takes_input = check_memory(world, world->memory.failed);
    return result;
}

// An answer that does not fit is asked for once more, with more room, and only that one counts.
static void record_answer(ath_world *world, ath_question *question) {
    recorder *const self = recorder_of(world);
    ath_input answer = question->answer;
    self->is_asked_again = question->found && answer.amount > question->capacity && !self->is_asked_again;
    if (self->is_asked_again) {
        return;
    }
    answer.amount = question->found ? ATH_MIN(answer.amount, question->capacity) : answer.amount;
    ath_writer writer;
    start_record(world, &writer, ATH_RECORD_ANSWER);
    ath_write_bits(&writer, ath_digest_question(world, question), 4);
    ath_write_input(&writer, &answer);
    for (int64_t i = 0; question->found && i < answer.amount; i++) {
        ath_write_entity(&writer, question->found[i]);
    }
    send_record(world, &writer);
}

static void ask_host(ath_world *world, ath_oracle *oracle, ath_question *question) {
    recorder *const self = (recorder *)oracle;
    if (world->tape != &oracle->tape || world->takes_input || !self->calls || self->result != ATH_OK) {
        ath_ask_own_hook(world, &oracle->tape, question);
        return;
    }
    const uint32_t outer = self->hook_depth;
    self->hook_depth = world->depth;
    world->takes_input = true;
    ath_ask_own_hook(world, &oracle->tape, question);
    world->takes_input = false;
    self->hook_depth = outer;
    if (catch_up(world)) {
        record_answer(world, question);
    }
}

static void lend(ath_world *world, const ath_query *query) {
    ath_add_loans(world, &recorder_of(world)->memory, &recorder_of(world)->loans, query);
}

static bool check_tick(ath_world *world) {
    if (world->ticks % recorder_of(world)->def.check_every == 0) {
        record_check(world);
    }
    return true;
}

// The state that is left behind is checked, so that the one which follows cannot hide a difference.
static void leap(ath_world *world, const ath_content *content) {
    recorder *const self = recorder_of(world);
    if (self->calls) {
        end_early(world, ATH_ERROR_STATE, "a system moved entities between worlds");
    } else if (!self->has_leapt) {
        call_in_loans(world);
        record_check(world);
    }
    if (content != world->content) {
        end_early(world, ATH_ERROR_STATE, "the world moved to other content");
    }
    ath_clear_loans(&self->loans);
    self->has_leapt = true;
}

static void remove_recorder(ath_world *world) {
    recorder *const self = recorder_of(world);
    ath_memory memory = self->memory;
    world->def.space = self->oracle.tape.space;
    world->def.rules = self->oracle.tape.rules;
    world->tape = NULL;
    world->takes_input = false;
    ATH_FREE_ARRAY(&memory, &self->last_save);
    ATH_FREE_ARRAY(&memory, &self->written);
    ath_free_loans(&memory, &self->loans);
    ath_free(&memory, self, sizeof *self);
}

static void record_head(ath_world *world) {
    const recorder *const self = recorder_of(world);
    char head[ATH_MAGIC_SIZE + ATH_VERSION_SIZE] = ATH_RECORDING_MAGIC;
    head[ATH_MAGIC_SIZE] = ATH_RECORDING_VERSION;
    self->def.write(head, sizeof head, self->def.user);
    ath_writer writer;
    start_record(world, &writer, ATH_RECORD_HEAD);
    ath_write_number(&writer, self->def.check_every);
    ath_write_number(&writer, ath_hooks_of(&world->def));
    send_record(world, &writer);
}

ath_recording_def ath_default_recording_def(void) {
    return (ath_recording_def){.check_every = 1, .is_detailed = true};
}

static ath_result finish(ath_world *world) {
    const ath_result result = recorder_of(world)->result;
    if (result != ATH_OK) {
        ath_fail(world, result, "the recording ended early, because %s", recorder_of(world)->problem);
    }
    remove_recorder(world);
    return result;
}

ath_result ath_start_recording(ath_world *world, const ath_recording_def *def) {
    const ath_result result = ath_is_usable(world) ? ath_check_at_rest(world) : ath_unusable(world);
    if (result != ATH_OK) {
        return result;
    }
    if (world->tape) {
        return ath_fail(world, ATH_ERROR_STATE, "the world has a recording that has not been stopped");
    }
    if (!def || !def->write || def->check_every < 1 || def->check_every > ATH_MAX_CHECK_INTERVAL) {
        return ath_fail(world, ATH_ERROR_ARGUMENT,
                        "a recording needs a function to write with, and a check every 1 to %d ticks",
                        ATH_MAX_CHECK_INTERVAL);
    }
    ath_memory memory = ath_make_memory(world->def.allocator);
    recorder *const self = ath_allocate(&memory, sizeof *self);
    if (!self) {
        return ath_fail(world, ATH_ERROR_MEMORY, "there is not enough memory to start a recording");
    }
    *self = (recorder){
        {{take_input, lend, check_tick, leap, .destroy = remove_recorder}, ask_host}, *def, memory, .has_leapt = true};
    ath_route_hooks(&world->def, ath_hooks_of(&world->def), &self->oracle);
    world->tape = &self->oracle.tape;
    world->takes_input = true;
    record_head(world);
    return catch_up(world) ? ATH_OK : finish(world);
}

ath_result ath_stop_recording(ath_world *world) {
    const ath_result result = ath_check_at_rest(world);
    if (result != ATH_OK || !world->tape) {
        return result != ATH_OK ? result : ath_fail(world, ATH_ERROR_STATE, "the world is not being recorded");
    }
    call_in_loans(world);
    record_check(world);
    ath_writer writer;
    start_record(world, &writer, ATH_RECORD_END);
    send_record(world, &writer);
    return finish(world);
}

bool ath_is_recording(const ath_world *world) {
    return world && world->tape && world->tape->take == take_input && recorder_of(world)->result == ATH_OK;
}
