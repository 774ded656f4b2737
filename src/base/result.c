#include "athanor/base.h"
#include "base/compiler.h"

const char *ath_result_name(ath_result result) {
    static const char *const names[] = {
        [ATH_OK] = "ok",
        [ATH_ERROR_ARGUMENT] = "bad argument",
        [ATH_ERROR_STALE] = "no such entity",
        [ATH_ERROR_CONTENT] = "bad content",
        [ATH_ERROR_STATE] = "not allowed now",
        [ATH_ERROR_LIMIT] = "past a limit",
        [ATH_ERROR_MEMORY] = "out of memory",
        [ATH_ERROR_SAVE] = "bad save",
        [ATH_ERROR_FILE] = "file error",
    };
    return (uint32_t)result < ATH_COUNT_OF(names) ? names[result] : "";
}
