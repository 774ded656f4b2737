// Writes first inputs into the folders `calls`, `recordings`, `saves` and `yaml` of the working folder: random tapes,
// their recordings, the saves that they lead to, and the content that they are played on.
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 24 };

static FILE *open_seed(const char *folder, uint32_t nth) {
    char path[32];
    (void)snprintf(path, sizeof path, "%s/seed-%u", folder, (unsigned)nth);
    FILE *const file = fopen(path, "wb");
    REQUIRE(file, NULL);
    return file;
}

static void write_to(const char *bytes, size_t length, void *file) {
    REQUIRE(fwrite(bytes, 1, length, file) == length, NULL);
}

int main(void) {
    ath_content *editions[EDITIONS];
    load_editions(editions);
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint8_t bytes[600];
        host game;
        start_host(&game, editions, random_tape(seed, bytes, sizeof bytes), (ath_allocator){0});
        populate(&game);
        const saved recording = record_play(&game, seed);
        FILE *const files[] = {open_seed("calls", seed), open_seed("saves", seed), open_seed("yaml", seed % EDITIONS),
                               open_seed("recordings", seed)};
        write_to((const char *)bytes, sizeof bytes, files[0]);
        REQUIRE(ath_save(game.world, write_to, files[1]) == ATH_OK, game.world);
        REQUIRE(ath_dump(editions[seed % EDITIONS], write_to, files[2]) == ATH_OK, NULL);
        write_to(recording.bytes, recording.size, files[3]);
        REQUIRE(!fclose(files[0]) && !fclose(files[1]) && !fclose(files[2]) && !fclose(files[3]), NULL);
        free(recording.bytes);
        stop_host(&game);
    }
    destroy_editions(editions);
    return 0;
}
