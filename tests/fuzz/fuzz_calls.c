// Any sequence of calls, from hooks too.
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    budget limit = {.most = MEMORY_BUDGET};
    host game;
    start_host(&game, shared_editions(), (tape){bytes, bytes + size}, limit_to(&limit));
    populate(&game);
    play_out(&game);
    audit_host(&game);
    stop_host(&game);
    REQUIRE(limit.bytes == 0, NULL);
    return 0;
}
