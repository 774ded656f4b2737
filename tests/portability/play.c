// Usage: busy_play CONTENT write|resume SAVE baseline|avx2|avx512 openmp|hook THREADS
// Plays the busy scenario and writes its save on the way, or goes on from that save. Prints the last state's hash, and
// a digest of the events since the save. CONTENT is busy.yaml, or a tape of it.
#include "athanor/save.h"
#include "athanor/tree.h"
#include "portability/busy.h"
#include "portability/tape.h"
#include "portability/workers.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Enough for the library to share out flow among the most workers.
enum { FEWEST_AWAKE_CHUNKS = 8 * MOST_WORKERS };

typedef struct tally {
    uint64_t digest;
    bool has_seen[ATH_EVENT_KIND_COUNT];
} tally;

static void require(bool holds, const char *otherwise) {
    if (!holds) {
        (void)fprintf(stderr, "busy_play: %s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static void require_of(const ath_world *world, bool holds) {
    require(holds, ath_last_error(world));
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *const file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

static bool play_tape(ath_tree *tree, const ath_source *source, void *tape) {
    (void)source;
    for (;;) {
        tape_record record = {0};
        char text[1024];
        require(fread(&record, sizeof record, 1, tape) == 1 && record.length <= sizeof text &&
                    fread(text, 1, record.length, tape) == record.length,
                "the tape does not fit this build's stock content");
        if (record.node == TAPE_END_OF_SOURCE) {
            return true;
        }
        ath_tree_add(tree, (ath_tree_node)record.node, text, record.length, record.line, record.column);
    }
}

static ath_content *load_content(const char *path) {
    FILE *const tape = strstr(path, ".tape") ? open_file(path, "rb") : NULL;
    ath_content_def def = ath_default_content_def();
    def.reader = (ath_reader_hook){tape ? play_tape : NULL, tape};
    ath_content *const content = ath_create_content(&def);
    require(content, "the stock content does not load");
    if (ath_load_file(content, path) != ATH_OK) {
        require(false, ath_diagnostics(content, NULL)->text);
    }
    require(!tape || fclose(tape) == 0, "cannot close the tape");
    return content;
}

static void write_bytes(const char *bytes, size_t length, void *path) {
    FILE *const file = open_file(path, "wb");
    require(fwrite(bytes, 1, length, file) == length && fclose(file) == 0, "cannot write the save");
}

static void restore(ath_world *world, const char *path) {
    static char bytes[8 << 20];
    FILE *const file = open_file(path, "rb");
    const size_t length = fread(bytes, 1, sizeof bytes, file);
    require(feof(file) && fclose(file) == 0, "cannot read the whole save");
    require_of(world, ath_restore(world, bytes, length) == ATH_OK);
}

static void take_event(tally *events, const ath_event *event) {
    const uint64_t words[] = {event->id,      event->cause,       (uint64_t)event->time,   event->blame,
                              event->subject, event->other,       (uint64_t)event->amount, event->what,
                              event->spell,   (uint64_t)event->x, (uint64_t)event->y,      event->kind,
                              event->detail};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        events->digest = (events->digest ^ events->digest >> 29U ^ words[i]) * UINT64_C(0xD1342543DE82EF95);
    }
    events->has_seen[event->kind] = true;
}

static void play(ath_world *world, uint32_t first, uint32_t end, tally *events) {
    events->digest = 0;
    for (uint32_t step = first; step < end; step++) {
        require_of(world, busy_step(world, step));
        uint32_t count = 0;
        const ath_event *const list = ath_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            take_event(events, &list[i]);
        }
    }
}

// A scenario in which little happened would agree everywhere, and show nothing.
static void require_every_event(const tally *events) {
    static const bool is_excused[ATH_EVENT_KIND_COUNT] = {[ATH_EVENT_DEPARTED] = true,
                                                          [ATH_EVENT_ARRIVED] = true,
                                                          [ATH_EVENT_RESUMED] = true, // need a second world
                                                          [ATH_EVENT_CHAIN_CUT] = true};
    bool has_all = true;
    for (uint32_t kind = 0; kind < ATH_EVENT_KIND_COUNT; kind++) {
        if (!events->has_seen[kind] && !is_excused[kind]) {
            (void)fprintf(stderr, "busy_play: no '%s' event\n", ath_event_name((ath_event_kind)kind));
            has_all = false;
        }
    }
    require(has_all, "add to the scenario, so that it has every kind of event");
}

// The scenario rounds nearly all its floats to integers, so its hash can be the same with fused multiply-adds. This
// file has the library's flags, and the square here has a last bit that only a fused one keeps.
static void require_no_fusing(void) {
    const volatile float side = 1 + 0x1p-12F;
    const volatile float rounded_square = 1 + 0x1p-11F;
    require(side * side - rounded_square == 0, "multiplies and adds are fused: build with -ffp-contract=off");
}

int main(int count, char **arguments) {
    require(count == 7, "expected CONTENT write|resume SAVE baseline|avx2|avx512 openmp|hook THREADS");
    require_no_fusing();
    require(setlocale(LC_ALL, ""), "the environment names a locale that is not there");
    workers team = {.count = (uint32_t)strtoul(arguments[6], NULL, 10)};
    require(team.count >= 1 && team.count <= MOST_WORKERS, "THREADS must be from 1 to 8");
    const bool is_resumed = strcmp(arguments[2], "resume") == 0;
    const bool has_hook = strcmp(arguments[5], "hook") == 0;
    ath_world_def def = ath_default_world_def();
    def.threads = (ath_threads){team.count, has_hook ? share_out : NULL, &team};
    def.max_simd = strcmp(arguments[4], "avx512") == 0 ? ATH_SIMD_AVX512
                   : strcmp(arguments[4], "avx2") == 0 ? ATH_SIMD_AVX2
                                                       : ATH_SIMD_BASELINE;
    if (!is_resumed) {
        busy_define(&def);
    }
    ath_content *const content = load_content(arguments[1]);
    ath_world *const world = ath_create_world(content, &def);
    require(world, "cannot create the world");

    tally events = {0};
    if (is_resumed) {
        restore(world, arguments[3]);
    } else {
        require_of(world, busy_lay_out(world));
        play(world, 0, BUSY_SAVE_STEP, &events);
        require_of(world, ath_save(world, write_bytes, arguments[3]) == ATH_OK);
    }
    require(ath_count_awake_chunks(world) >= FEWEST_AWAKE_CHUNKS,
            "too little fluid is moving to keep the threads busy");
    play(world, BUSY_SAVE_STEP, BUSY_STEPS, &events);
    require(!has_hook || team.count == 1 || team.jobs, "no work was shared out");
    if (!is_resumed) {
        require_every_event(&events);
    }
    (void)printf("%016" PRIx64 " %016" PRIx64 "\n", ath_hash(world), events.digest);
    ath_destroy_world(world);
    ath_destroy_content(content);
    return EXIT_SUCCESS;
}
