// The space module: its components, and the life of its state.
#include "space/space.h"

#include "content/content.h"
#include "ecs/checks.h"
#include "ecs/input.h"
#include "ecs/write.h"

static const ath_field position_fields[] = {
    {ATH_FIELD("x", ath_position, x, FLOAT), .flags = ATH_FIELD_REQUIRED, .min = -ATH_FARTHEST, .max = ATH_FARTHEST,
     .help = "Across."},
    {ATH_FIELD("y", ath_position, y, FLOAT), .flags = ATH_FIELD_REQUIRED, .min = -ATH_FARTHEST, .max = ATH_FARTHEST,
     .help = "Grows downwards."},
    {ATH_FIELD("z", ath_position, z, FLOAT), .min = -ATH_FARTHEST, .max = ATH_FARTHEST, .help = "The height."},
    {ATH_FIELD("facing", ath_position, facing, FLOAT), .min = -1e6, .max = 1e6, .help = "Degrees from +x towards +y."},
};
static const ath_shape position_shape = {ATH_SHAPE(ath_position, position_fields), .flags = ATH_SHAPE_TUPLE};

static const ath_field carried_fields[] = {{.name = "holder", .type = ATH_TYPE_ENTITY}};
static const ath_shape carried_shape = {ATH_SHAPE(ath_entity, carried_fields)};

static void on_position(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const uint32_t index = ath_index(entity);
    const ath_cell from = ath_cell_of(world, before ? before : after);
    const ath_cell to = ath_cell_of(world, after ? after : before);
    if (before && after && from.x == to.x && from.y == to.y) {
        return;
    }
    if (before) {
        ath_index_remove(world, index, from);
    }
    if (after) {
        ath_index_add(world, index, to);
    }
    if (ath_holds(world, index, ATH_BLOCKING) || ath_holds(world, index, ATH_OPAQUE)) {
        ath_refresh_passage(world, from);
        ath_refresh_passage(world, to);
    }
}

static void on_obstacle(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)after, (void)user;
    const ath_position *const position = ath_lookup(world, ath_index(entity), ATH_POSITION);
    if (position) {
        ath_refresh_passage(world, ath_cell_of(world, position));
    }
}

static void declare(ath_content *content) {
    ath_declare_component(content, ATH_POSITION,
                          (ath_component_def){"position", &position_shape, .alias = "at", .help = "Where it is."});
    ath_declare_component(content, ATH_BLOCKING, (ath_component_def){"blocking", .help = "Stops movement and fluid."});
    ath_declare_component(content, ATH_OPAQUE, (ath_component_def){"opaque", .help = "Stops sight."});
    ath_declare_component(content, ATH_CARRIED,
                          (ath_component_def){"carried", &carried_shape, .read_only = true, .help = "Who carries it."});
    ath_declare_hook(content, ATH_OPAQUE, on_obstacle);
    ath_declare_hook(content, ATH_POSITION, on_position);
    ath_declare_hook(content, ATH_BLOCKING, on_obstacle);
    ath_declare_hook(content, ATH_DEAD, on_obstacle);
}

ath_cell ath_cell_at(const ath_world *world, float x, float y) {
    return world ? ath_cell_of(world, &(ath_position){.x = x, .y = y}) : (ath_cell){0, 0};
}

const ath_position *ath_locate(const ath_world *world, ath_entity entity) {
    return ath_exists(world, entity) ? ath_whereabouts(world, ath_index(entity)) : NULL;
}

bool ath_is_sound_point(ath_point point) {
    return fabsf(point.x) <= ATH_FARTHEST && fabsf(point.y) <= ATH_FARTHEST && fabsf(point.z) <= ATH_FARTHEST;
}

static float within_bounds(float coordinate) {
    return ATH_MIN(ATH_MAX(coordinate, -ATH_FARTHEST), ATH_FARTHEST);
}

void ath_place_at(ath_world *world, uint32_t index, ath_point point) {
    const ath_position *const old = ath_lookup(world, index, ATH_POSITION);
    ath_put(
        world, index, ATH_POSITION,
        &(ath_position){within_bounds(point.x), within_bounds(point.y), within_bounds(point.z), old ? old->facing : 0});
}

ath_entity ath_spawn_at(ath_world *world, ath_id prefab, float x, float y) {
    ATH_RECORD(ath_entity, world, ATH_INPUT_SPAWN_AT, .id = prefab, .point = {x, y})
    if (!world || ath_check_value(world, "position", &position_shape, &(ath_position){.x = x, .y = y}) != ATH_OK) {
        return 0;
    }
    // One call, so that what the spawn sets off finds the entity in its place.
    ath_enter(world);
    const ath_entity entity = ath_spawn(world, prefab);
    if (entity) {
        const ath_position *const old = ath_lookup(world, ath_index(entity), ATH_POSITION);
        ath_place_at(world, ath_index(entity), (ath_point){x, y, old ? old->z : 0});
    }
    return ath_leave(world) == ATH_ERROR_MEMORY ? 0 : entity;
}

ath_result ath_move(ath_world *world, ath_entity entity, float x, float y) {
    ATH_RECORD(ath_result, world, ATH_INPUT_MOVE, .entity = entity, .point = {x, y})
    const ath_position *const old = ath_get(world, entity, ATH_POSITION);
    return ath_set(world, entity, ATH_POSITION, &(ath_position){x, y, old ? old->z : 0, old ? old->facing : 0});
}

static void wall_off_the_edges(const ath_space *space) {
    const uint32_t across = (uint32_t)space->width % ATH_CHUNK_WIDTH;
    for (int32_t y = 0; y < space->chunks_down * ATH_CHUNK_HEIGHT; y++) {
        for (int32_t x = y < space->height ? space->width - 1 : 0; x < space->width; x += ATH_CHUNK_WIDTH) {
            const uint64_t beyond = y >= space->height ? UINT64_MAX : across ? UINT64_MAX << across : 0;
            ath_chunk_at(space, x, y)->solid[y % ATH_CHUNK_HEIGHT] = beyond;
        }
    }
}

static void create(ath_world *world) {
    ath_space *const space = ath_space_of(world);
    space->width = world->def.width;
    space->height = world->def.height;
    space->chunks_across = (space->width + ATH_CHUNK_WIDTH - 1) / ATH_CHUNK_WIDTH;
    space->chunks_down = (space->height + ATH_CHUNK_HEIGHT - 1) / ATH_CHUNK_HEIGHT;
    space->chunks =
        ath_allocate(&world->memory, (size_t)space->chunks_across * (size_t)space->chunks_down * sizeof(ath_chunk));
    if (space->chunks) {
        wall_off_the_edges(space);
    }
}

static void destroy(ath_world *world) {
    ath_space *const space = ath_space_of(world);
    ath_free(&world->memory, space->chunks, ath_chunk_count(space) * sizeof(ath_chunk));
    ATH_FREE_ARRAY(&world->memory, &space->links);
    ATH_FREE_ARRAY(&world->memory, &space->loose);
    ATH_FREE_ARRAY(&world->memory, &space->scratch);
    ATH_FREE_ARRAY(&world->memory, &space->answer);
    ATH_FREE_ARRAY(&world->memory, &space->beams);
    ATH_FREE_ARRAY(&world->memory, &space->routes.page_numbers);
    ATH_FREE_ARRAY(&world->memory, &space->routes.pages);
    ATH_FREE_ARRAY(&world->memory, &space->routes.leads);
}

// A table that is missing stands for one of zeros.
static void *mirror(ath_world *to, void *table, const void *original, size_t size) {
    if (!original) {
        return table ? memset(table, 0, size) : NULL;
    }
    void *const copy = table ? table : ath_new_cell_table(to, size);
    return copy ? memcpy(copy, original, size) : NULL;
}

static void copy(ath_world *to, const ath_world *from) {
    ath_space *const space = ath_space_of(to);
    const ath_space *const source = ath_space_of(from);
    for (uint32_t i = 0; i < ath_chunk_count(space); i++) {
        ath_chunk *const chunk = &space->chunks[i];
        const ath_chunk *const original = &source->chunks[i];
        int16_t *const floors = mirror(to, chunk->floors, original->floors, ATH_CHUNK_CELLS * sizeof *floors);
        uint32_t *const heads = mirror(to, chunk->heads, original->heads, ATH_CHUNK_CELLS * sizeof *heads);
        *chunk = *original;
        chunk->floors = floors;
        chunk->heads = heads;
    }
    (void)ATH_COPY_ARRAY(&to->memory, &space->links, &source->links);
    (void)ATH_COPY_ARRAY(&to->memory, &space->loose, &source->loose);
    space->has_obstacles = source->has_obstacles;
    space->loose_population = source->loose_population;
}

const ath_module ath_space_module = {.declare = declare,
                                     .slot = ATH_STATE_SPACE,
                                     .state_size = sizeof(ath_space),
                                     .create = create,
                                     .destroy = destroy,
                                     .copy = copy,
                                     .save = ath_save_space,
                                     .restore = ath_restore_space};
