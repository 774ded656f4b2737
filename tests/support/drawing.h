// Worlds from pictures, with the stock content.
#ifndef TESTS_SUPPORT_DRAWING_H
#define TESTS_SUPPORT_DRAWING_H

#include "support/support.h"

// Rows end in '\n'. '#' is solid, '+' a door, '*' a locked one and '~' lava; all else is open. `def` may be NULL, and
// its size is ignored.
ath_world *world_drawn(const char *picture, const char *text, const ath_world_def *def);
void make_solid(ath_world *world, int32_t x, int32_t y);
ath_cell cell_of(const ath_world *world, ath_entity entity);

#define assert_in_cell(world, entity, cell_x, cell_y)                                                                  \
    do {                                                                                                               \
        assert_int_equal(cell_of(world, entity).x, cell_x);                                                            \
        assert_int_equal(cell_of(world, entity).y, cell_y);                                                            \
    } while (0)

#endif
