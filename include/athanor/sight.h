// Fields of view.
#ifndef ATHANOR_SIGHT_H
#define ATHANOR_SIGHT_H

#include "athanor/base.h"

ATH_BEGIN_DECLS

typedef enum ath_visibility {
    ATH_UNSEEN,
    ATH_GLIMPSED, // it stops sight, and only its edge shows: draw it, but nothing in it can be seen
    ATH_SEEN,     // exactly where ath_can_see() says yes
} ath_visibility;

// A rectangle of cells, which may reach beyond the map.
typedef struct ath_window {
    int32_t x, y, width, height;
} ath_window;

// Writes an ath_visibility for each cell of the window, row by row, as seen from a cell of the grid. `radius` is a
// distance like a spell's range. The work follows what is seen, whatever the size of the map.
ATH_API ath_result ath_field_of_view(ath_world *world, ath_cell from, float radius, const ath_window *window,
                                     uint8_t *cells);

ATH_END_DECLS

#endif
