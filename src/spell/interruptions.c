// What breaks off a cast from outside: an interrupt, a status, or a move.
#include "spell/spell.h"

#include "content/content.h"

static const ath_spell *spell_in_flight(const ath_world *world, uint32_t caster) {
    const ath_casting *const state = ath_lookup(world, caster, ATH_CASTING);
    return state ? ath_spell_of(world, state->aim.spell) : NULL;
}

void ath_break_off_cast(ath_world *world, uint32_t caster) {
    const ath_spell *const spell = spell_in_flight(world, caster);
    if (spell && spell->interruptible) {
        ath_stop_cast(world, caster, ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_INTERRUPTED);
    }
}

static void on_status_applied(ath_world *world, const ath_event *signal) {
    const uint32_t caster = ath_index(signal->subject);
    const uint32_t control = ath_control_of(world, caster);
    if (control & ATH_HELPLESS || (control >> ATH_SILENCE & 1U && spell_in_flight(world, caster)->silenceable)) {
        ath_stop_cast(world, caster, ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_INTERRUPTED);
    } else if (ath_status_def_of(world, signal->what)->control_bits & ATH_DISPLACING) {
        ath_break_off_cast(world, caster);
    }
}

static void on_position(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const ath_position *const from = before;
    const ath_position *const to = after;
    const ath_spell *const spell = from ? spell_in_flight(world, ath_index(entity)) : NULL;
    if (spell && spell->cancel_on_movement && (!to || from->x != to->x || from->y != to->y || from->z != to->z)) {
        ath_stop_cast(world, ath_index(entity), ATH_EVENT_CAST_CANCELLED, ATH_CANCELLED_MOVED);
    }
}

void ath_declare_interruptions(ath_content *content) {
    ath_declare_hook(content, ATH_POSITION, on_position);
    ath_declare_listener(content, ATH_EVENT_STATUS_APPLIED, ATH_CASTING, on_status_applied);
}
