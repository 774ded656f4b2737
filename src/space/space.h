// The grid and the spatial index.
#ifndef ATH_SPACE_SPACE_H
#define ATH_SPACE_SPACE_H

#include "athanor/creature.h"
#include "athanor/sight.h"
#include "athanor/space.h"
#include "ecs/store.h"

#include <math.h>

// A row of a chunk is one word of bits, and a whole number of vectors.
enum { ATH_CHUNK_WIDTH = 64, ATH_CHUNK_HEIGHT = 16, ATH_CHUNK_CELLS = ATH_CHUNK_WIDTH * ATH_CHUNK_HEIGHT };

#define ATH_FARTHEST 1e9F

typedef struct ath_chunk {
    uint64_t solid[ATH_CHUNK_HEIGHT];    // cells beyond the map too
    uint64_t blocked[ATH_CHUNK_HEIGHT];  // by a `blocking` entity that is not dead
    uint64_t opaque[ATH_CHUNK_HEIGHT];   // likewise
    uint64_t clouded[ATH_CHUNK_HEIGHT];  // by a gas that hides; the module that knows of gases keeps it
    uint64_t occupied[ATH_CHUNK_HEIGHT]; // by any entity
    uint64_t crowded[ATH_CHUNK_HEIGHT];  // by more than one
    uint64_t peopled[ATH_CHUNK_HEIGHT];  // occupied, and perhaps by a person
    int16_t *floors;                     // may be NULL while all are 0
    uint32_t *heads;                     // each cell's first entity index, plus 1; likewise
    uint32_t population;
} ath_chunk;

// Indices plus 1. The first's `previous` is the last. In a cell of the grid, projectiles come after all else; beyond
// that, history decides the order of a list, so results must not depend on it.
typedef struct ath_link {
    uint32_t next, previous;
} ath_link;

// True of the first of two, such as a creature on grass. It spares a walk the read of the second's link from memory.
static inline bool ath_leads_to_last(ath_link link) {
    return link.next == link.previous;
}

// One side of a beam of sight, measured outwards. It is `into` / `run` of the way across a cell, and drifts by
// `rise` / `run` in a step.
typedef struct ath_beam_edge {
    int32_t cell, into, rise, run;
} ath_beam_edge;

// The lines of sight between two edges, which have got as far as `step`.
typedef struct ath_beam {
    int32_t step;
    ath_beam_edge low, high;
} ath_beam;

// A cell in a search's queue.
typedef struct ath_lead {
    uint16_t x, y;
    uint32_t next; // in its bucket, plus 1
} ath_lead;

// What a search knows of a chunk.
typedef struct ath_route_page {
    uint32_t waypoints[ATH_CHUNK_CELLS];
    uint64_t solid[ATH_CHUNK_HEIGHT], blocked[ATH_CHUNK_HEIGHT];
    uint64_t suspects[ATH_CHUNK_HEIGHT]; // cells that may cost extra
    uint32_t chunk;
} ath_route_page;

typedef struct ath_routes {
    ath_indices page_numbers; // by chunk, plus 1
    ATH_ARRAY(ath_route_page) pages;
    ATH_ARRAY(ath_lead) leads;
} ath_routes;

typedef struct ath_space {
    int32_t width, height;
    int32_t chunks_across, chunks_down;
    ath_chunk *chunks;
    ath_plot cell_tables;
    bool has_obstacles;        // some cell has been solid, blocked or opaque, or may have been clouded
    const ath_cell *held_cell; // while one makes several changes to it, and will then refresh its passage
    ATH_ARRAY(ath_link) links; // by entity index
    // Entities off the grid, which is all of them in a world without one, are listed by a hash of their whereabouts.
    ath_indices loose;
    uint32_t loose_population;
    ath_indices scratch;
    ath_words answer; // from the host's hooks
    ATH_ARRAY(ath_beam) beams;
    ath_routes routes;
} ath_space;

extern const ath_module ath_space_module;

static inline ath_space *ath_space_of(const ath_world *world) {
    return world->states[ATH_STATE_SPACE];
}

static inline void *ath_new_cell_table(ath_world *world, size_t size) {
    return ath_plot_allocate(&world->memory, &ath_space_of(world)->cell_tables, size);
}

static inline uint32_t ath_chunk_count(const ath_space *space) {
    return space->chunks ? (uint32_t)(space->chunks_across * space->chunks_down) : 0;
}

static inline bool ath_on_grid(const ath_space *space, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)space->width && (uint32_t)y < (uint32_t)space->height;
}

// These four take a cell on the grid.
static inline uint32_t ath_chunk_index(const ath_space *space, int32_t x, int32_t y) {
    return (uint32_t)y / ATH_CHUNK_HEIGHT * (uint32_t)space->chunks_across + (uint32_t)x / ATH_CHUNK_WIDTH;
}

static inline ath_chunk *ath_chunk_at(const ath_space *space, int32_t x, int32_t y) {
    return &space->chunks[ath_chunk_index(space, x, y)];
}

static inline uint32_t ath_cell_in_chunk(int32_t x, int32_t y) {
    return (uint32_t)y % ATH_CHUNK_HEIGHT * ATH_CHUNK_WIDTH + (uint32_t)x % ATH_CHUNK_WIDTH;
}

static inline bool ath_cell_bit(const uint64_t rows[ATH_CHUNK_HEIGHT], int32_t x, int32_t y) {
    return rows[(uint32_t)y % ATH_CHUNK_HEIGHT] & ath_bit((uint32_t)x);
}

static inline void ath_set_cell_bit(uint64_t rows[ATH_CHUNK_HEIGHT], int32_t x, int32_t y, bool on) {
    uint64_t *const row = &rows[(uint32_t)y % ATH_CHUNK_HEIGHT];
    *row = on ? *row | ath_bit((uint32_t)x) : *row & ~ath_bit((uint32_t)x);
}

static inline uint64_t ath_sight_stoppers(const ath_chunk *chunk, uint32_t row) {
    return chunk->solid[row] | chunk->opaque[row] | chunk->clouded[row];
}

// The first entity in a cell of the grid, as an index plus 1. The rest follow in no set order.
static inline uint32_t ath_first_in_cell(const ath_space *space, ath_cell cell) {
    const ath_chunk *const chunk = ath_chunk_at(space, cell.x, cell.y);
    return chunk->heads ? chunk->heads[ath_cell_in_chunk(cell.x, cell.y)] : 0;
}

// A step of a walk through the entities in a cell.
typedef struct ath_occupant {
    uint32_t index; // UINT32_MAX past the end
    bool is_last;   // for certain
} ath_occupant;

static inline ath_occupant ath_first_occupant(const ath_space *space, ath_cell cell) {
    const ath_chunk *const chunk = ath_chunk_at(space, cell.x, cell.y);
    const bool has_any = ath_cell_bit(chunk->occupied, cell.x, cell.y);
    return (ath_occupant){(has_any ? chunk->heads[ath_cell_in_chunk(cell.x, cell.y)] : 0) - 1,
                          !ath_cell_bit(chunk->crowded, cell.x, cell.y)};
}

static inline ath_occupant ath_next_occupant(const ath_space *space, ath_occupant each) {
    const ath_link link = each.is_last ? (ath_link){0} : space->links.items[each.index];
    return (ath_occupant){link.next - 1, ath_leads_to_last(link)};
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `each`
#define ATH_FOR_IN_CELL(each, space, cell)                                                                             \
    for (ath_occupant each = ath_first_occupant(space, cell); each.index != UINT32_MAX;                                \
         each = ath_next_occupant(space, each))
// NOLINTEND(bugprone-macro-parentheses)

static inline int32_t ath_cell_along(float coordinate, float origin, float cell_size) {
    const double cells = cell_size == 1 ? (double)coordinate - origin : ((double)coordinate - origin) / cell_size;
    const double bounded = cells < -0x1p30 ? -0x1p30 : cells < 0x1p30 ? cells : 0x1p30;
    const int32_t whole = (int32_t)bounded;
    return whole - (whole > bounded);
}

static inline ath_cell ath_cell_of(const ath_world *world, const ath_position *position) {
    return (ath_cell){ath_cell_along(position->x, world->def.origin_x, world->def.cell_size),
                      ath_cell_along(position->y, world->def.origin_y, world->def.cell_size)};
}

// A cell off the grid for NULL.
static inline ath_cell ath_cell_or_nowhere(const ath_world *world, const ath_position *position) {
    return position ? ath_cell_of(world, position) : (ath_cell){-1, -1};
}

static inline const ath_position *ath_position_of(const ath_world *world, uint32_t index) {
    return ath_lookup_sized(world, index, ATH_POSITION, sizeof(ath_position));
}

// An entity's position, or that of whoever carries it; NULL if there is none.
static inline const ath_position *ath_whereabouts(const ath_world *world, uint32_t index) {
    while (!ath_holds(world, index, ATH_POSITION) && ath_holds(world, index, ATH_CARRIED)) {
        index = ath_index(*(const ath_entity *)ath_value(world, index, ATH_CARRIED));
    }
    return ath_lookup(world, index, ATH_POSITION);
}

static inline ath_point ath_point_of(const ath_position *position) {
    return (ath_point){position->x, position->y, position->z};
}

static inline ath_cell ath_cell_of_point(const ath_world *world, ath_point point) {
    return ath_cell_of(world, &(ath_position){.x = point.x, .y = point.y});
}

// Whom creatures take notice of. The index tells their cells apart, so that looking for them in a meadow is quick.
static inline bool ath_is_person(const ath_world *world, uint32_t index) {
    _Static_assert(ATH_CREATURE < 64 && ATH_FACTION < 64, "a page's first word of components must have both");
    return ath_page_has_any(world, index, ath_bit(ATH_CREATURE) | ath_bit(ATH_FACTION)) &&
           (ath_holds(world, index, ATH_CREATURE) || ath_holds(world, index, ATH_FACTION));
}

// Puts an entity at a point, and keeps its facing.
void ath_place_at(ath_world *world, uint32_t index, ath_point point);
bool ath_is_sound_point(ath_point point);

// That the world can be changed, and the cell is on its grid.
ath_result ath_check_cell(ath_world *world, int32_t x, int32_t y);
// Works out again whether entities block a cell, and tells of a change. The cell may be off the grid.
void ath_refresh_passage(ath_world *world, ath_cell cell);

// saving.c
void ath_save_space(const ath_world *world, ath_writer *writer);
void ath_restore_space(ath_world *world, ath_reader *reader);

// index.c
// A living entity with the component in a cell of the grid, other than `except`: the first by index, or 0.
ath_entity ath_one_in_cell(const ath_world *world, ath_cell cell, ath_id component, ath_entity except);
void ath_index_add(ath_world *world, uint32_t index, ath_cell cell);
void ath_index_remove(ath_world *world, uint32_t index, ath_cell cell);
// Replaces `found` with the indices, rising, of the entities in a box of cells, edges included, on the grid or off it.
bool ath_gather_in_box(ath_world *world, ath_cell low, ath_cell high, ath_indices *found);
// The same for persons, with some other entities perhaps, and in an order that history decides.
bool ath_gather_persons(ath_world *world, ath_cell low, ath_cell high, ath_indices *found);
// The hook of the components that make a person.
void ath_index_person(ath_world *world, ath_entity entity, const void *before, void *after, void *user);

// distance.c
// Replaces `found` with the indices, rising, of what fire can reach from an entity without the grid's help: by the
// host's hook, or else by positions.
bool ath_gather_neighbours(ath_world *world, uint32_t index, ath_indices *found);
// Replaces `found` with the live entities, rising and each once, of what a host's hook writes when `ask` calls it.
typedef uint32_t ath_asking_fn(ath_world *world, const void *question, ath_entity *found, uint32_t capacity);
void ath_ask_host(ath_world *world, ath_asking_fn *ask, const void *question, ath_indices *found);
double ath_ask_distance(ath_world *world, uint32_t from, uint32_t to);

static inline double ath_measure(const ath_world *world, ath_point from, ath_point to) {
    const double x = fabs((double)to.x - from.x);
    const double y = fabs((double)to.y - from.y);
    const double z = fabs((double)to.z - from.z);
    const int32_t metric = world->catalog->settings.distance;
    return metric == ATH_EUCLIDEAN   ? sqrt(x * x + y * y + z * z)
           : metric == ATH_MANHATTAN ? x + y + z
                                     : ATH_MAX(x, ATH_MAX(y, z));
}

// Negative if either is NULL.
ATH_INLINE double ath_gap(const ath_world *world, const ath_position *here, const ath_position *there) {
    return here && there ? ath_measure(world, ath_point_of(here), ath_point_of(there)) : -1;
}

// By the host's hook or else by positions. Negative when neither can answer.
static inline double ath_distance_between(ath_world *world, uint32_t from, uint32_t to) {
    return world->def.space.distance ? ath_ask_distance(world, from, to)
                                     : ath_gap(world, ath_whereabouts(world, from), ath_whereabouts(world, to));
}

// lines.c
// A straight line takes one step for each cell along its longer axis.
int32_t ath_line_steps(ath_cell from, ath_cell to);
// Walks the steps `first` to `last` of a line past cells that have none of the ath_passage bits in `stops`, and returns
// the last step that it reaches. The line's own end stops nothing. `reached`, which may be NULL, gets that step's cell.
int32_t ath_walk_line(const ath_world *world, ath_cell from, ath_cell to, uint32_t stops, int32_t first, int32_t last,
                      ath_cell *reached);
// Whether nothing solid or opaque lies between. A cloud hides a point from the eye, but does not shelter it.
bool ath_points_see(const ath_world *world, ath_point from, ath_point to);
// The same for cells of the grid.
bool ath_cells_see(const ath_world *world, ath_cell from, ath_cell to);
bool ath_is_in_view(const ath_world *world, ath_point from, ath_point to);
bool ath_entities_see(ath_world *world, uint32_t from, uint32_t to);
// How far something gets on its way to a point, before a wall or a blocker: the point itself, or one in an open cell.
// The living that have the component `bodies`, which may be 0, stop it too.
ath_point ath_slide(const ath_world *world, ath_point from, ath_point to, ath_id bodies);
// The point in a cell that lies as `like` does in its own.
ath_point ath_point_in_cell(const ath_world *world, ath_cell cell, ath_point like);
// Of length 1. False if the points are the same.
bool ath_direction_between(ath_point from, ath_point to, ath_point *direction);
ath_point ath_facing_of(const ath_position *position);
// `distance` along `direction`, within the limits of a position.
ath_point ath_point_along(ath_point from, ath_point direction, double distance);

// sight.c
ath_result ath_check_window(ath_world *world, const ath_window *window, const void *cells);

// areas.c
// Replaces `found` with the indices, rising, of the entities that an area reaches. Walls stop it.
void ath_gather_in_area(ath_world *world, const ath_area *area, ath_indices *found);
typedef void ath_cell_fn(ath_world *world, ath_cell cell, void *context);
// Calls `visit` on each open cell that an area reaches, row by row.
void ath_visit_area_cells(ath_world *world, const ath_area *area, ath_cell_fn *visit, void *context);
// A circle around an entity.
ath_area ath_circle_around(const ath_world *world, uint32_t index, float radius);

// Ranges include their edge, and positions are floats: 0.1 to 1.3 is within 1.2.
#define ATH_RANGE_SLACK 1e-4

#endif
