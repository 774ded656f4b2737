// Only compiled: what the types must accept, and what they must refuse.
import { createContent, type Entity, type WorldEvent } from 'athanor';

const content = await createContent({
    components: {
        loot: { gold: 'int', lock: { type: 'enum', values: ['none', 'magic'] }, keys: ['prefab'] },
        pace: { type: 'float', default: 1 },
        sacred: 'tag',
        mana: 'pool',
    },
});

// Declared apart, so that its strings widen, as those of a game's existing data do.
const mutable = {
    current: 'young',
    mutations: [
        {
            name: 'young',
            next: 'old',
            chanceToMutate: 0.1,
            addComponents: { calculateFlammability: true },
            removeComponents: [],
        },
        {
            name: 'old',
            addComponents: { appearance: { char: 7, tint: 0xffffff, tileSet: 'a' } },
            removeComponents: ['flammable'],
        },
    ],
};
content.effect('pay', {
    args: { gold: 'int' },
    apply: (world, { subject }, { gold }) => world.set(subject, 'loot', { gold }),
});
content.hook('pace', (_world, _entity, _before, after) => (after ?? 0) * 2);
content.load({
    prefabs: {
        weed: { mutable, health: 3, mana: 5, loot: { lock: 'magic' }, sacred: true, at: [1, 2], flammable: false },
    },
    spells: {
        Pay: {
            range: 2,
            cooldown: '3 turns',
            cost: { qi: 1 },
            effects: [{ pay: { gold: 1 } }, { heal: { quantity: 1, to: 'source' } }],
        },
    },
});
// @ts-expect-error: no such component
content.load({ prefabs: { weed: { helth: 3 } } });
// @ts-expect-error: no such field
content.load({ spells: { Pay: { effects: [{ damage: { quantty: 1 } }] } } });
// @ts-expect-error: no such choice
content.load({ prefabs: { weed: { loot: { lock: 'rusty' } } } });

const world = content.createWorld();
const entity = world.spawn('weed', null, { loot: { gold: 1 } });
export const lock: 'none' | 'magic' | undefined = world.get(entity, 'loot')?.lock;
export const rows: [Entity, number, { keys: string[] }, { current: number }][] = [
    ...world.query('pace', 'loot', 'mana'),
];
export const bounty: number | undefined = content.withTypes<{ bounty: number }>().createWorld().get(entity, 'bounty');
// @ts-expect-error: no such component
world.get(entity, 'lot');
// @ts-expect-error: only the simulation writes it
world.remove(entity, 'casting');
// @ts-expect-error: the wrong type
world.set(entity, 'loot', { gold: 'much' });
// @ts-expect-error: not a number
world.query('loot').column('loot', 'keys');

export function tell(event: WorldEvent): string | null {
    return event.kind === 'damaged' ? event.damageType : event.kind === 'castFailed' ? event.reason : null;
}
// @ts-expect-error: only some kinds have a stage
export const stage: unknown = world.events('died')[0]?.stage;

// A change to a copy would be lost.
for (const [, loot] of world.query('loot')) {
    // @ts-expect-error: only set writes it
    loot.gold = 1;
}
content.createWorld({
    damage(_, blow) {
        // @ts-expect-error: return the amount
        blow.amount = 1;
    },
});
export const alive: boolean[] = world
    .query('loot')
    .entities()
    .map((each) => world.isAlive(each));
