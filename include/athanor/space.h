// Positions and the grid.
#ifndef ATHANOR_SPACE_H
#define ATHANOR_SPACE_H

#include "athanor/entity.h"
#include "athanor/world.h"

ATH_BEGIN_DECLS

enum ath_space_components {
    ATH_POSITION = ATH_CORE_COMPONENTS_END, // ath_position; `at` for short in content
    ATH_BLOCKING,                           // a tag: stops movement and fluid, unless dead
    ATH_OPAQUE,                             // a tag: stops sight, unless dead
    ATH_CARRIED, // ath_entity, read-only: its holder. A carried thing has no position of its own
    ATH_SPACE_COMPONENTS_END,
};

typedef struct ath_position {
    float x, y, z; // y grows downwards
    float facing;  // degrees from +x towards +y
} ath_position;

typedef struct ath_terrain {
    ath_amount floor; // from 0 to the ceiling
    bool solid;
} ath_terrain;

enum ath_passage {
    ATH_PASSAGE_SOLID = 1U << 0U,
    ATH_PASSAGE_BLOCKED = 1U << 1U, // by a `blocking` entity
    ATH_PASSAGE_OPAQUE = 1U << 2U,  // by an `opaque` one
};

typedef enum ath_area_shape { ATH_AREA_CIRCLE, ATH_AREA_CONE, ATH_AREA_COLUMN } ath_area_shape;

// What a host's `area` hook is asked about.
struct ath_area {
    ath_area_shape shape;
    ath_entity centre; // at the origin; 0 for a point on the ground
    ath_entity aim;    // what a cone or a column is aimed at, or 0
    ath_point origin;
    ath_point direction; // of length 1
    bool has_origin;     // whether those two are known
    float radius;        // the length of a cone or a column
    float angle;         // a cone's whole opening, in degrees
    float width;         // of a column
};

ATH_API ath_entity ath_spawn_at(ath_world *world, ath_id prefab, float x, float y);
// Sets x and y and keeps the rest of the position. It does not ask whether the way is free.
ATH_API ath_result ath_move(ath_world *world, ath_entity entity, float x, float y);
// By the host's hook or else by positions. False when neither can answer.
ATH_API bool ath_distance(ath_world *world, ath_entity from, ath_entity to, float *distance);

// Symmetric. By the host's hook or else by the grid; true when neither can answer.
ATH_API bool ath_can_see(ath_world *world, ath_entity from, ath_entity to);
// The entity's position, or its holder's. NULL if there is none.
ATH_API const ath_position *ath_locate(const ath_world *world, ath_entity entity);

// The width and height; both 0 without a grid.
ATH_API ath_cell ath_grid_size(const ath_world *world);
ATH_API ath_cell ath_cell_at(const ath_world *world, float x, float y);
// Beyond the map is solid.
ATH_API ath_terrain ath_get_terrain(const ath_world *world, int32_t x, int32_t y);
ATH_API ath_result ath_set_terrain(ath_world *world, int32_t x, int32_t y, const ath_terrain *terrain);
// ath_passage bits; 0 for a cell that everything can pass.
ATH_API uint32_t ath_get_passage(const ath_world *world, int32_t x, int32_t y);
// Writes up to `capacity` of the entities in a cell, in index order, and returns how many there are in all.
ATH_API uint32_t ath_entities_at(ath_world *world, int32_t x, int32_t y, ath_entity *found, uint32_t capacity);

ATH_END_DECLS

#endif
