// Any sequence of calls, from hooks too. Some are recorded and replayed.
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    budget limit = {.most = MEMORY_BUDGET};
    host game;
    start_host(&game, shared_editions(), (tape){bytes, bytes + size}, limit_to(&limit));
    populate(&game);
    if (size % 4) {
        play_out(&game);
    } else {
        play_out_and_replay(&game, (uint32_t)size / 4);
    }
    audit_host(&game);
    stop_host(&game);
    REQUIRE(limit.bytes == 0, NULL);
    return 0;
}
