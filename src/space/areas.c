// Circles, cones and columns: whom and which cells they reach.
#include "space/space.h"

#include "base/maths.h"

// An area, with what every test of a point needs worked out once.
typedef struct outline {
    const ath_area *area;
    double cosine;
    ath_cell low, high;
} outline;

static outline outline_of(const ath_world *world, const ath_area *area) {
    const float reach = area->radius + area->width / 2 + (float)ATH_RANGE_SLACK;
    return (outline){area, area->shape == ATH_AREA_CONE ? ath_cosine(area->angle / 2.0) : 0,
                     ath_cell_at(world, area->origin.x - reach, area->origin.y - reach),
                     ath_cell_at(world, area->origin.x + reach, area->origin.y + reach)};
}

static bool covers(const ath_world *world, const outline *shape, ath_point point) {
    const ath_area *const area = shape->area;
    const double x = (double)point.x - area->origin.x;
    const double y = (double)point.y - area->origin.y;
    const double z = (double)point.z - area->origin.z;
    const double along = x * area->direction.x + y * area->direction.y + z * area->direction.z;
    const double squared = x * x + y * y + z * z;
    if (area->shape == ATH_AREA_COLUMN) {
        const double half = area->width / 2.0 + ATH_RANGE_SLACK;
        return along >= -ATH_RANGE_SLACK && along <= area->radius + ATH_RANGE_SLACK &&
               squared - along * along <= half * half;
    }
    return ath_measure(world, area->origin, point) <= area->radius + ATH_RANGE_SLACK &&
           (area->shape == ATH_AREA_CIRCLE || along >= sqrt(squared) * shape->cosine - ATH_RANGE_SLACK);
}

static uint32_t ask_for_area(ath_world *world, const void *area, ath_entity *found, uint32_t capacity) {
    return world->def.space.area(world, area, found, capacity, world->def.space.user);
}

// A host that measures distance itself decides circles around entities, whatever positions there are.
static bool is_measured_by_host(const ath_world *world, const ath_area *area) {
    return world->def.space.distance && area->centre && area->shape == ATH_AREA_CIRCLE;
}

static bool reaches(ath_world *world, const outline *shape, uint32_t index) {
    const ath_area *const area = shape->area;
    const uint32_t centre = ath_index(area->centre);
    if (is_measured_by_host(world, area)) {
        const double distance = ath_holds(world, index, ATH_CARRIED) ? -1 : ath_ask_distance(world, centre, index);
        return distance >= 0 && distance <= area->radius + ATH_RANGE_SLACK && ath_entities_see(world, centre, index);
    }
    const ath_point point = ath_point_of(ath_value(world, index, ATH_POSITION));
    return covers(world, shape, point) &&
           (area->centre && world->def.space.sight ? ath_entities_see(world, centre, index)
                                                   : ath_points_see(world, area->origin, point));
}

void ath_gather_in_area(ath_world *world, const ath_area *area, ath_indices *found) {
    found->count = 0;
    if (world->def.space.area) {
        ath_ask_host(world, ask_for_area, area, found);
        return;
    }
    const outline shape = outline_of(world, area);
    if (is_measured_by_host(world, area)) {
        ath_gather(world, 0, found);
    } else if (area->has_origin) {
        ath_gather_in_box(world, shape.low, shape.high, found);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        if (reaches(world, &shape, found->items[i])) {
            found->items[kept++] = found->items[i];
        }
    }
    found->count = kept;
}

void ath_visit_area_cells(ath_world *world, const ath_area *area, ath_cell_fn *visit, void *context) {
    const ath_space *const space = ath_space_of(world);
    const outline shape = outline_of(world, area);
    const ath_cell middle = ath_cell_of_point(world, area->origin);
    for (int32_t y = ATH_MAX(shape.low.y, 0); area->has_origin && y <= shape.high.y && y < space->height; y++) {
        for (int32_t x = ATH_MAX(shape.low.x, 0); x <= shape.high.x && x < space->width; x++) {
            const ath_point point = ath_point_in_cell(world, (ath_cell){x, y}, area->origin);
            const bool is_underfoot = area->shape != ATH_AREA_CIRCLE && x == middle.x && y == middle.y;
            if (!is_underfoot && !(ath_get_passage(world, x, y) & ATH_PASSAGE_SOLID) && covers(world, &shape, point) &&
                ath_points_see(world, area->origin, point)) {
                visit(world, (ath_cell){x, y}, context);
            }
        }
    }
}

ath_area ath_circle_around(const ath_world *world, uint32_t index, float radius) {
    const ath_position *const position = ath_whereabouts(world, index);
    return (ath_area){.shape = ATH_AREA_CIRCLE,
                      .centre = ath_entity_in(world, index),
                      .origin = position ? ath_point_of(position) : (ath_point){0},
                      .direction = position ? ath_facing_of(position) : (ath_point){1, 0, 0},
                      .has_origin = position,
                      .radius = radius};
}
