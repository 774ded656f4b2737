// Times the common calls from JavaScript.
import { createContent } from 'athanor';

const COUNT = 10000;
const content = await createContent({ components: { loot: { gold: 'int', cursed: 'bool' } } });
const document = {
    prefabs: { pawn: { health: 1e9, loot: {}, appearance: { char: 'p', tint: '#ffffff' }, spellbook: ['Poke'] } },
    spells: { Poke: { effects: [{ damage: 1 }] } },
};
content.load(document);
const world = content.createWorld({ width: 256, height: 256 });
const pawns = Array.from({ length: COUNT }, (_, nth) => world.spawn('pawn', { x: nth % 256, y: nth >> 8 }));
const query = world.query('position', 'loot');
const gold = query.column('loot', 'gold');
const depths = world.depths('water');
world.pour('water', 5000, 128, 128);

function time(name: string, items: number, work: () => unknown, prepare = () => world.advance(0)): void {
    let best = Infinity;
    for (let round = 0; round < 30; round++) {
        prepare();
        const start = performance.now();
        work();
        best = Math.min(best, performance.now() - start);
    }
    console.log(`${name.padEnd(32)}${((best * 1e6) / items).toFixed(1).padStart(10)} ns`);
}

function timeEach(name: string, call: (pawn: number, nth: number) => unknown): void {
    time(name, COUNT, () => pawns.forEach(call));
}

function wound(): void {
    world.advance(0);
    pawns.forEach((pawn) => world.damage(pawn, 1));
    world.advance(0);
}

timeEach('has', (pawn) => world.has(pawn, 'loot'));
timeEach('get position', (pawn) => world.get(pawn, 'position'));
timeEach('get health', (pawn) => world.get(pawn, 'health'));
timeEach('get appearance', (pawn) => world.get(pawn, 'appearance'));
timeEach('get loot', (pawn) => world.get(pawn, 'loot'));
timeEach('set loot', (pawn, nth) => world.set(pawn, 'loot', { gold: nth }));
timeEach('move', (pawn, nth) => world.move(pawn, nth % 256, nth >> 8));
timeEach('spawn and destroy', () => world.destroy(world.spawn('pawn')));
timeEach('cast', (pawn) => world.cast(pawn, 'Poke', pawn));
timeEach('judgeCast', (pawn) => world.judgeCast(pawn, 'Poke', pawn));
timeEach('entitiesAt', (_, nth) => world.entitiesAt(nth % 256, nth >> 8));
timeEach('terrain', (_, nth) => world.terrain(nth % 256, nth >> 8));
time('a row of two components', COUNT, () => [...query]);
time('an item of a column', COUNT, () => query.column('position', 'x'));
time('setting one', COUNT, () => query.setColumn('loot', 'gold', gold));
time('an event', COUNT, () => world.events(), wound);
time('an event that is passed over', COUNT, () => world.events('died'), wound);
time('a cell of depths', depths.length, () => world.depths('water', { into: depths }));
time('a field of view of radius 8', 1, () =>
    world.fieldOfView({ x: 99, y: 99 }, 8, { x: 91, y: 91, width: 17, height: 17 }),
);
