#pragma once

#include <algorithm>
#include <entt/entity/registry.hpp>

namespace bench {

template <typename Component>
using Pool = entt::storage_for_t<Component>;

// Calls `visit(place, component)` over a pool's pages as plain arrays, which is faster than its iterators or a view.
// The entity is `pool.data()[place]`.
template <typename Storage, typename Visit>
void each_packed(Storage &pool, Visit &&visit) {
    constexpr size_t PAGE = entt::component_traits<typename Storage::value_type>::page_size;
    for (size_t first = 0, size = pool.size(); first < size; first += PAGE) {
        auto *const page = pool.raw()[first / PAGE];
        for (size_t i = 0, count = std::min(PAGE, size - first); i < count; i++) {
            visit(first + i, page[i]);
        }
    }
}

} // namespace bench
