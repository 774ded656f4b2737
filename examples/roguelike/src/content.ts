// All the rules that this game adds: one component, one system and a few definitions.
import { createContent } from 'athanor';

export const FULL_LAMP = 100;

export const content = await createContent({
    components: { lamp: { oil: { type: 'float', min: 0, max: FULL_LAMP, default: FULL_LAMP } } },
});

export type Dungeon = ReturnType<typeof content.createWorld>;

// A lamp burns down and its bearer sees less. It fills from any oil underfoot.
content.system('lamps', (world) => {
    for (const [bearer, lamp, position] of world.query('lamp', 'position')) {
        const scooped = 50 * world.drain('oil', (FULL_LAMP - lamp.oil) / 50, position);
        const oil = Math.min(Math.max(lamp.oil + scooped - 0.25, 0), FULL_LAMP);
        world.set(bearer, 'lamp', { oil });
        world.set(bearer, 'creature', { sight: 2.5 + oil / 10 });
    }
});

content.load({
    prefabs: {
        hero: {
            extends: 'player',
            name: 'you',
            lamp: true,
            spellbook: { private: ['Punch', 'Fireball', 'Heal', 'Torch'] },
        },
        stairs: { appearance: { char: '>', tint: '#ffffff' } },
        golem: { extends: 'lavaGolem', name: 'the lava golem', health: 40 },
        bones: { extends: 'skeleton', name: 'the skeleton', health: 18 },
        vermin: { extends: 'rat', name: 'the rat' },
    },
    factions: { golems: { hates: ['skeletons', 'players'], likes: ['rats'] } },
    spells: {
        Torch: { targeting: { shape: 'sourceBasedAOE', radius: 1.5 }, cost: { qi: 5 }, effects: ['ignite'] },
    },
});
