// How content is written, for tools that work from the field tables: schemas, references, editors.
#ifndef ATHANOR_DESCRIBE_H
#define ATHANOR_DESCRIBE_H

#include "athanor/reflect.h"

ATH_BEGIN_DECLS

typedef struct ath_kind_info {
    const char *section;          // the top-level key that holds its definitions by name, or NULL
    const ath_shape *shape;       // NULL if each definition has its own, or none has
    const ath_shape *common_keys; // what any effect, or any condition, takes besides its own; NULL for other kinds
} ath_kind_info;

// All NULL for an unknown kind. The host's own sections are the definitions of ATH_KIND_SECTION.
ATH_API ath_kind_info ath_describe_kind(const ath_content *content, ath_kind kind);
// That of the `settings` section, and of ath_settings.
ATH_API const ath_shape *ath_settings_shape(void);

// What a component, an effect or a condition was registered with; "" if there is none.
ATH_API const char *ath_help_of(const ath_content *content, ath_kind kind, ath_id id);
ATH_API const char *ath_alias_of(const ath_content *content, ath_id component);
// "colors.ash". They count from 0, and NULL follows the last.
ATH_API const char *ath_constant_name(const ath_content *content, uint32_t nth);

// Whether content can write the field, which the loader or the simulation otherwise fills in.
ATH_API bool ath_field_is_written(const ath_field *field);

ATH_END_DECLS

#endif
