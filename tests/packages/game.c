// A game outside the checkout, as C and as C++: a spell lights a strip of meadow, which burns from end to end.
#include <athanor/athanor.h>
#include <stdio.h>

enum { LENGTH = 8 };

static const char rules[] =
    "spells: { Spark: { targeting: { shape: groundTargettedAOE, radius: 1 }, effects: [ignite] } }\n"
    "prefabs:\n"
    "  hay: { flammable: { ignitionChance: 1, fuel: 5 } }\n"
    "  mage: { spellbook: { private: [Spark] } }\n";

static int count_fires(ath_content *content, ath_world *world) {
    ath_entity hay = 0;
    for (int x = 0; x < LENGTH; x++) {
        hay = ath_spawn_at(world, ath_find(content, ATH_KIND_PREFAB, "hay"), (float)x, 0);
    }
    ath_cast_named(world, ath_spawn_named(world, "mage"), "Spark", hay);
    ath_advance(world, 60 * ATH_SECOND);
    int fires = 0;
    uint32_t count = 0;
    const ath_event *const events = ath_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        fires += events[i].kind == ATH_EVENT_IGNITED;
    }
    return fires;
}

int main(void) {
    ath_content *const content = ath_create_content(NULL);
    if (ath_load_text(content, "rules.yaml", rules) != ATH_OK) {
        puts(ath_diagnostics(content, NULL)->text);
        return 1;
    }
    ath_world_def def = ath_default_world_def();
    def.width = LENGTH;
    def.height = 1;
    def.threads.count = 2;
    ath_world *const world = ath_create_world(content, &def);
    const int fires = count_fires(content, world);
    printf("%d fires, hash %016llx\n", fires, (unsigned long long)ath_hash(world));
    ath_destroy_world(world);
    ath_destroy_content(content);
    return fires != LENGTH;
}
