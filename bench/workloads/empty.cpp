// What a world costs before anything is in it.
#include "harness/host.hpp"
#include "harness/rows.hpp"

namespace bench {

Figures empty_memory(const Options & /*options*/) {
    ath_content_def bare = ath_default_content_def();
    bare.stock = false;
    const Host host("", ath_default_world_def(), bare);
    return {peak_memory(host, 100, [&] { host.tick(ATH_EVENT_KIND_COUNT); }), 256 * 1024};
}

} // namespace bench
