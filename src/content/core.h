#ifndef ATH_CONTENT_CORE_H
#define ATH_CONTENT_CORE_H

#include "content/content.h"

extern const ath_module ath_core_module;
extern const ath_shape ath_appearance_shape;
// A component that is one ath_id of ATH_KIND_TAG.
extern const ath_shape ath_tag_name_shape;

#endif
