#include "athanor/describe.h"

#include "content/loader.h"

ath_kind_info ath_describe_kind(const ath_content *content, ath_kind kind) {
    if (!content || (uint32_t)kind >= ATH_KIND_COUNT) {
        return (ath_kind_info){0};
    }
    return (ath_kind_info){content->kinds[kind].section, content->kinds[kind].shape, ath_common_keys(kind)};
}

// NULL for an unknown id.
static const void *code_of(const ath_content *content, ath_kind kind, ath_id id) {
    return content && ath_is_defined(&content->catalog, kind, id) ? ath_def_of(&content->catalog, kind, id)->code
                                                                  : NULL;
}

const char *ath_help_of(const ath_content *content, ath_kind kind, ath_id id) {
    const bool has_help = kind == ATH_KIND_COMPONENT || kind == ATH_KIND_EFFECT || kind == ATH_KIND_CONDITION;
    const void *const code = has_help ? code_of(content, kind, id) : NULL;
    const char *const help = !code                        ? NULL
                             : kind == ATH_KIND_COMPONENT ? ((const ath_component_def *)code)->help
                             : kind == ATH_KIND_EFFECT    ? ((const ath_effect_def *)code)->help
                                                          : ((const ath_condition_def *)code)->help;
    return help ? help : "";
}

const char *ath_alias_of(const ath_content *content, ath_id component) {
    const ath_component_def *const def = code_of(content, ATH_KIND_COMPONENT, component);
    return def && def->alias ? def->alias : "";
}

const char *ath_constant_name(const ath_content *content, uint32_t nth) {
    return content && nth < content->catalog.constant_count ? content->catalog.constant_names[nth] : NULL;
}

bool ath_field_is_written(const ath_field *field) {
    return field && !(field->flags & (ATH_FIELD_STATE | ATH_FIELD_TRANSIENT)) && field->type != ATH_TYPE_PLACE &&
           field->type != ATH_TYPE_POINTER;
}
