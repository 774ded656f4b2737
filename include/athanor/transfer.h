// Moving entities from one world to another, such as between the levels of a dungeon.
#ifndef ATHANOR_TRANSFER_H
#define ATHANOR_TRANSFER_H

#include "athanor/space.h"

ATH_BEGIN_DECLS

// Moves an entity, with what it carries and all that is running on it, to a world made from the same content, and
// returns its handle there. `place` may be NULL to keep the position. Not from inside a hook or an effect of either
// world. On failure it returns 0, the entity is where it was, and ath_last_error(from) says why.
ATH_API ath_entity ath_transfer(ath_world *from, ath_entity entity, ath_world *to, const ath_position *place);

// The same for a party, whose references to each other are kept. All move or none does. `places` is NULL or has one
// for each, and `arrivals` is NULL or gets the new handles. Listing a thing whose holder goes too only tells its new
// handle: it stays carried.
ATH_API ath_result ath_transfer_many(ath_world *from, const ath_entity *entities, uint32_t count, ath_world *to,
                                     const ath_position *places, ath_entity *arrivals);

ATH_END_DECLS

#endif
