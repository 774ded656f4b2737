#ifndef ATH_MATTER_MATTER_H
#define ATH_MATTER_MATTER_H

#include "athanor/matter.h"
#include "ecs/world.h"

extern const ath_module ath_matter_module;

#endif
