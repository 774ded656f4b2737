#include <athanor/athanor.h>
#include <stdio.h>

int main(void) {
    ath_content *content = ath_create_content(NULL);
    if (ath_load_file(content, "examples/duel.yaml") != ATH_OK) {
        return puts(ath_diagnostics(content, NULL)->text);
    }
    ath_world *world = ath_create_world(content, NULL);
    const ath_entity mage = ath_spawn_named(world, "mage");
    const ath_entity rat = ath_spawn_named(world, "rat");
    ath_cast_named(world, mage, "Ember", rat);
    ath_advance(world, 10 * ATH_SECOND);
    uint32_t count = 0;
    for (const ath_event *event = ath_events(world, &count); count--; event++) {
        printf("%4.1f s  %s\n", (double)event->time / ATH_SECOND, ath_event_name(event->kind));
    }
    ath_destroy_world(world);
    ath_destroy_content(content);
}
