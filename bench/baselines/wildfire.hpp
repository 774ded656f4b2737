// A field of stock grass, a tuft to a cell, that burns and grows back.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

namespace bench {

enum FieldStage : uint32_t { YOUNG, MATURE, BURNT, FIELD_STAGES };

struct FieldCensus {
    std::array<uint32_t, FIELD_STAGES> tufts{};
    uint32_t flammable = 0;
    uint64_t ignitions = 0; // by spreading
};

class Field {
  public:
    virtual ~Field() = default;
    virtual void ignite(int32_t x, int32_t y) = 0;
    virtual void tick() = 0;
    virtual FieldCensus census() = 0;
};

std::unique_ptr<Field> entt_field(int32_t side);

} // namespace bench
