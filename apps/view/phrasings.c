#include "view/phrasings.h"

#include "scenario/text.h"

static detail pick(const detail *details, size_t count, uint32_t code) {
    return code < count ? details[code] : (detail){"other", "for another reason"};
}

static detail explain_passage(uint32_t bits) {
    static const detail details[] = {
        {"open", "open"},
        [ATH_PASSAGE_BLOCKED] = {"blocked", "blocked"},
        [ATH_PASSAGE_OPAQUE] = {"opaque", "open, but opaque"},
        [ATH_PASSAGE_BLOCKED | ATH_PASSAGE_OPAQUE] = {"blockedAndOpaque", "blocked and opaque"},
    };
    return bits & ATH_PASSAGE_SOLID ? (detail){"solid", "walled up"} : pick(details, COUNT_OF(details), bits);
}

static detail explain_mutation(uint32_t code) {
    static const detail details[] = {
        [ATH_MUTATION_NO_SUCH_STAGE] = {"noSuchStage", "there is no such stage"},
        [ATH_MUTATION_FORBIDDEN] = {"forbidden", "the present stage forbids it"},
        [ATH_MUTATION_BURNT_OUT] = {"burntOut", "the fire got there first"},
    };
    return pick(details, COUNT_OF(details), code);
}

static detail explain_refusal(uint32_t code) {
    static const char *const phrases[ATH_REFUSAL_COUNT] = {
        [ATH_REFUSED_BAD_TARGET] = "the target will not do",
        [ATH_REFUSED_TOO_CLOSE] = "the target is too close",
        [ATH_REFUSED_TOO_FAR] = "the target is too far away",
        [ATH_REFUSED_NO_LINE_OF_SIGHT] = "the target is out of sight",
        [ATH_REFUSED_COST] = "the cost cannot be paid",
        [ATH_REFUSED_REAGENT] = "a reagent is missing",
        [ATH_REFUSED_CONDITION] = "a condition does not hold",
    };
    const char *const name = ath_refusal_name(code);
    return (detail){name, code < ATH_REFUSAL_COUNT && phrases[code] ? phrases[code] : name};
}

static detail explain_cancel(uint32_t code) {
    static const detail details[] = {
        [ATH_CANCELLED_BY_HOST] = {"byHost", "is called off"},
        [ATH_CANCELLED_CASTER_LOST] = {"casterLost", "ends with its caster"},
        [ATH_CANCELLED_TARGET_LOST] = {"targetLost", "loses its target"},
        [ATH_CANCELLED_INTERRUPTED] = {"interrupted", "is interrupted"},
        [ATH_CANCELLED_MOVED] = {"moved", "is broken off by movement"},
        [ATH_CANCELLED_RELEASED] = {"released", "is let go too soon"},
    };
    return pick(details, COUNT_OF(details), code);
}

static detail explain_status_end(uint32_t code) {
    static const detail details[] = {
        [ATH_STATUS_RAN_OUT] = {"ranOut", "wears off"},
        [ATH_STATUS_DISPELLED] = {"dispelled", "is dispelled"},
        [ATH_STATUS_REMOVED] = {"removed", "ends"},
        [ATH_STATUS_OWNER_LOST] = {"ownerLost", "ends with its owner"},
    };
    return pick(details, COUNT_OF(details), code);
}

static detail explain_impact(uint32_t code) {
    static const detail details[] = {
        [ATH_IMPACT_ARRIVED] = {"arrived", "lands"},
        [ATH_IMPACT_STOPPED] = {"stopped", "is stopped"},
        [ATH_IMPACT_EXPIRED] = {"expired", "fizzles out"},
    };
    return pick(details, COUNT_OF(details), code);
}

static detail explain_application(uint32_t code) {
    return (detail){code ? "renewed" : "new"};
}

static detail explain_switch(uint32_t code) {
    return code ? (detail){"on", "on"} : (detail){"off", "off"};
}

static detail explain_hold(uint32_t code) {
    return (detail){code ? "inHand" : "putAway"};
}

static detail explain_cue(uint32_t code) {
    return (detail){code ? "lasting" : "once"};
}

static detail explain_step(uint32_t code) {
    static const detail details[] = {{"east"}, {"southEast"}, {"south"}, {"southWest"},
                                     {"west"}, {"northWest"}, {"north"}, {"northEast"}};
    return pick(details, COUNT_OF(details), code);
}

static const ath_spell *spell_of(const scn_run *run, const ath_event *event) {
    return ath_definition(ath_world_content(scn_world(run)), ATH_KIND_SPELL, event->spell);
}

// A cast that takes no time is told in one sentence, when it starts.
static bool takes_time(const scn_run *run, const ath_event *event) {
    return spell_of(run, event) && spell_of(run, event)->cast_duration;
}

// "hero casts Open at door" would add nothing to "hero opens door".
static bool is_more_than_its_verb(const scn_run *run, const ath_event *event) {
    const ath_content *const content = ath_world_content(scn_world(run));
    const ath_spell *const spell = spell_of(run, event);
    const ath_part *const first = spell && spell->has_verbs ? ath_content_items(content, spell->effects, NULL) : NULL;
    return !first || spell->cast_duration ||
           first->kind != ath_find(content, ATH_KIND_EFFECT, ath_name_of(content, ATH_KIND_SPELL, event->spell));
}

// Its launch and its impact tell of a projectile.
static bool is_no_projectile(const scn_run *run, const ath_event *event) {
    return !scn_is_projectile(run, event->subject);
}

static bool owner_remains(const scn_run *run, const ath_event *event) {
    (void)run;
    return event->detail != ATH_STATUS_OWNER_LOST;
}

// A landing shows in its effects, and a step on the map.
static bool never(const scn_run *run, const ath_event *event) {
    (void)run, (void)event;
    return false;
}

const phrasing view_phrasings[ATH_EVENT_KIND_COUNT] = {
    [ATH_EVENT_DESTROYED] = {VIEW_PLAIN, {"%s <is|are> destroyed."}, .is_told = is_no_projectile},
    [ATH_EVENT_PASSAGE_CHANGED] = {VIEW_PLAIN, {"%s <is|are> now %d."}, explain_passage},
    [ATH_EVENT_MUTATED] = {VIEW_PLAIN, {"%s <is|are> now %w."}},
    [ATH_EVENT_MUTATION_REFUSED] = {VIEW_PLAIN, {"%s cannot become %w: %d."}, explain_mutation},
    [ATH_EVENT_DAMAGED] = {VIEW_HARM,
                           {"{%b's }%p hits %s for %a {%w }damage<| in all>.",
                            "%s <takes|take> %a {%w }damage<| in all>{, thanks to %b}."}},
    [ATH_EVENT_HEALED] = {VIEW_HELP, {"{%b's }%p heals %s for %a<| in all>.", "%s <is|are> healed for %a<| in all>."}},
    [ATH_EVENT_DRAINED] = {VIEW_MAGIC, {"{%b's }%p drains %a %w from %s.", "%s <loses|lose> %a %w<| in all>."}},
    [ATH_EVENT_REPLENISHED] = {VIEW_HELP, {"{%b's }%p gives %s %a %w.", "%s <gains|gain> %a %w<| in all>."}},
    [ATH_EVENT_DIED] = {VIEW_HARM,
                        {"%s <is|are> killed by {%b's }%p.", "%s <dies|die>{ of %w damage}{, thanks to %b}."}},
    [ATH_EVENT_IGNITED] = {VIEW_FIRE, {"%s <catches|catch> fire."}},
    [ATH_EVENT_BURNT_OUT] = {VIEW_PLAIN, {"%s <burns|burn> out."}},
    [ATH_EVENT_REACTED] = {VIEW_FIRE, {"%m{ on %z}< near %c| here and there>{, using up %a %u}."}},
    [ATH_EVENT_OVERFLOWED] = {VIEW_PLAIN, {"%a %w< at %c|> fits nowhere and is lost."}},
    [ATH_EVENT_EXPLODED] = {VIEW_FIRE, {"%s <explodes|explode>."}},
    [ATH_EVENT_SOAKED] = {VIEW_PLAIN, {"%s <is|are> wet with %w."}},
    [ATH_EVENT_DRIED] = {VIEW_PLAIN, {"%s <dries|dry> off."}},
    [ATH_EVENT_SPILLED] = {VIEW_PLAIN, {"%s <spills|spill> %a %w<| in all>."}},
    [ATH_EVENT_CONTENTS_CHANGED] = {VIEW_PLAIN, {"%-%s <holds|hold> %a less %w.", "%s <holds|hold> %a more %w."}},
    [ATH_EVENT_CAST_STARTED] = {VIEW_MAGIC, {"%s <casts|cast> %p{ at %o}."}, .is_told = is_more_than_its_verb},
    [ATH_EVENT_CAST_LANDED] = {.is_told = never},
    [ATH_EVENT_CAST_SUCCEEDED] = {VIEW_MAGIC, {"%s <finishes|finish> casting %p."}, .is_told = takes_time},
    [ATH_EVENT_CAST_FAILED] = {VIEW_MAGIC, {"%s's %p fails: %d."}, explain_refusal},
    [ATH_EVENT_CAST_CANCELLED] = {VIEW_MAGIC, {"%s's %p %d."}, explain_cancel},
    [ATH_EVENT_SPAWNED] = {VIEW_PLAIN, {"%s <appears|appear>."}, .is_told = is_no_projectile},
    [ATH_EVENT_EXTINGUISHED] = {VIEW_PLAIN, {"%s <stops|stop> burning."}},
    [ATH_EVENT_STATUS_APPLIED] = {VIEW_MAGIC,
                                  {"%1%s <gains|gain> the status %w again<{, making %n stacks}|>.",
                                   "%s <gains|gain> the status %w{ from %o}<{, in %n stacks}|>."},
                                  explain_application},
    [ATH_EVENT_STATUS_ENDED] = {VIEW_PLAIN, {"the status %w on %s %d."}, explain_status_end, owner_remains},
    [ATH_EVENT_STATUS_RESISTED] = {VIEW_MAGIC, {"%s <is|are> immune to the status %w."}},
    [ATH_EVENT_PUSHED] = {VIEW_HARM,
                          {"%-%s <is|are> pulled in by %a<| in all>.", "%s <is|are> pushed back by %a<| in all>."}},
    [ATH_EVENT_OPENED] = {VIEW_PLAIN, {"%o opens %s.", "%s <is|are> opened."}},
    [ATH_EVENT_CLOSED] = {VIEW_PLAIN, {"%o closes %s.", "%s <is|are> closed."}},
    [ATH_EVENT_LOCKED] = {VIEW_PLAIN, {"%o locks %s.", "%s <is|are> locked."}},
    [ATH_EVENT_UNLOCKED] = {VIEW_PLAIN, {"%o unlocks %s.", "%s <is|are> unlocked."}},
    [ATH_EVENT_TAKEN] = {VIEW_PLAIN, {"%o takes %s.", "%s <is|are> taken."}},
    [ATH_EVENT_DROPPED] = {VIEW_PLAIN, {"%o drops %s.", "%s <is|are> dropped."}},
    [ATH_EVENT_THROWN] = {VIEW_PLAIN, {"%o throws %s.", "%s <is|are> thrown."}},
    [ATH_EVENT_USED] = {VIEW_PLAIN, {"%o uses %s.", "%s <is|are> used."}},
    [ATH_EVENT_SWITCHED] = {VIEW_PLAIN, {"%o switches %s %d.", "%s <is|are> switched %d."}, explain_switch},
    [ATH_EVENT_HELD] = {VIEW_PLAIN,
                        {"%1%s <is|are> now in {%o's }hand.", "%s <is|are> put away{ by %o}."},
                        explain_hold},
    [ATH_EVENT_INSPECTED] = {VIEW_PLAIN, {"%o inspects %s: %t.", "%s <is|are> inspected: %t."}},
    [ATH_EVENT_EXAMINED] = {VIEW_PLAIN, {"%o examines %s: %x", "%s <is|are> examined{ by %o}."}},
    [ATH_EVENT_LAUNCHED] = {VIEW_MAGIC, {"{%b's }%s <flies|fly> off{ towards %o}."}},
    [ATH_EVENT_IMPACT] = {VIEW_MAGIC,
                          {"{%b's }%s <reaches|reach> %o.", "{%b's }<|each of >%s %d< at %e|>."},
                          explain_impact},
    [ATH_EVENT_CUE] = {VIEW_FEEDBACK, {"cue on %z: %q.", "cue at %e: %q."}, explain_cue},
    [ATH_EVENT_CUE_STOPPED] = {VIEW_FEEDBACK, {"cue stops{ on %z}: %q."}},
    [ATH_EVENT_CHAIN_CUT] = {VIEW_HARM, {"%s <does|do> not cast %p: too many triggers have set each other off."}},
    [ATH_EVENT_STEPPED_ON] = {VIEW_PLAIN, {"%o steps on %s.", "%s <is|are> stepped on."}},
    [ATH_EVENT_STEPPED] = {.explain = explain_step, .is_told = never},
    [ATH_EVENT_NOTICED] = {VIEW_PLAIN, {"%s <notices|notice> %o.", "%s <notices|notice> an enemy."}},
    [ATH_EVENT_FELL_ASLEEP] = {VIEW_PLAIN, {"%s <falls|fall> asleep."}},
    [ATH_EVENT_WOKE] = {VIEW_PLAIN, {"%o wakes %s.", "%s <wakes|wake> up."}},
    [ATH_EVENT_DEPARTED] = {VIEW_PLAIN, {"%s <leaves|leave> for another world."}},
    [ATH_EVENT_ARRIVED] = {VIEW_PLAIN, {"%s <arrives|arrive> from another world."}},
    [ATH_EVENT_RESUMED] = {VIEW_PLAIN, {"something that began elsewhere goes on for %s."}},
};
