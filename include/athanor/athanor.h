// Athanor: the gameplay simulation of a systemic game. Include this header for the whole API.
#ifndef ATHANOR_H
#define ATHANOR_H

#include "athanor/base.h"
#include "athanor/content.h"
#include "athanor/creature.h"
#include "athanor/describe.h"
#include "athanor/effect.h"
#include "athanor/entity.h"
#include "athanor/event.h"
#include "athanor/history.h"
#include "athanor/matter.h"
#include "athanor/mutation.h"
#include "athanor/paths.h"
#include "athanor/reflect.h"
#include "athanor/replay.h"
#include "athanor/save.h"
#include "athanor/sight.h"
#include "athanor/space.h"
#include "athanor/spell.h"
#include "athanor/things.h"
#include "athanor/transfer.h"
#include "athanor/tree.h"
#include "athanor/vitals.h"
#include "athanor/world.h"

#endif
