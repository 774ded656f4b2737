// Times the common calls from JavaScript, in a small world and a large one. What is not about the whole world should
// take the same time in both.
import { type Cell, createContent, type Entity } from 'athanor';

const CALLS = 10000;
const content = await createContent({ components: { loot: { gold: 'int', cursed: 'bool' }, hero: 'tag' } });
content.load({
    prefabs: { pawn: { health: 1e9, loot: {}, appearance: { char: 'p', tint: '#ffffff' }, spellbook: ['Poke'] } },
    spells: { Poke: { effects: [{ damage: 1 }] } },
});
const rows = new Map<string, number[]>();

function measure(side: number, count: number): void {
    const world = content.createWorld({ width: side, height: side });
    const cellOf = (nth: number): Cell => ({ x: nth % side, y: Math.floor(nth / side) });
    const pawns = Array.from({ length: count }, (_, nth) => world.spawn('pawn', cellOf(nth)));
    const query = world.query('position', 'loot');
    const gold = query.column('loot', 'gold');
    const depths = world.depths('water');
    const middle = { x: side / 2, y: side / 2 };
    world.spawn(null, middle, { hero: true });
    world.pour('water', side, middle);

    // `work` deals with so many items, and is repeated until a round is long enough to time.
    function time(name: string, items: number, work: () => unknown, prepare = () => world.advance(0)): void {
        const repeats = Math.ceil(CALLS / items);
        let best = Infinity;
        for (let round = 0; round < 15; round++) {
            prepare();
            const start = performance.now();
            for (let nth = 0; nth < repeats; nth++) {
                work();
            }
            best = Math.min(best, performance.now() - start);
        }
        rows.set(name, [...(rows.get(name) ?? []), (best * 1e6) / (items * repeats)]);
    }

    function timeEach(name: string, call: (pawn: Entity, nth: number) => unknown): void {
        time(name, count, () => pawns.forEach(call));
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
    timeEach('move', (pawn, nth) => world.move(pawn, cellOf(nth)));
    timeEach('spawn and destroy', () => world.destroy(world.spawn('pawn')));
    timeEach('cast', (pawn) => world.cast(pawn, 'Poke', pawn));
    timeEach('judgeCast', (pawn) => world.judgeCast(pawn, 'Poke', pawn));
    timeEach('options', (pawn) => world.options(pawn, pawn));
    timeEach('entitiesAt', (_, nth) => world.entitiesAt(cellOf(nth)));
    timeEach('terrain', (_, nth) => world.terrain(cellOf(nth)));
    time('a new query with one match', 1, () => [...world.query('hero', 'position').without('dead')]);
    time('a row of two components', count, () => [...query]);
    time('an entity of a query', count, () => query.entities());
    time('an item of a column', count, () => query.column('position', 'x'));
    time('setting one', count, () => query.setColumn('loot', 'gold', gold));
    time('an event', count, () => world.events(), wound);
    time('an event that is passed over', count, () => world.events('died'), wound);
    time('a cell of depths', depths.length, () => world.depths('water', { into: depths }));
    const around = { x: middle.x - 8, y: middle.y - 8, width: 17, height: 17 };
    time('a field of view of radius 8', 1, () => world.fieldOfView(middle, 8, around));
    world.dispose();
}

measure(32, 10);
measure(512, 100000);
console.log(`${'ns, among so many entities'.padEnd(32)}${'10'.padStart(10)}${'100,000'.padStart(10)}`);
for (const [name, times] of rows) {
    console.log(name.padEnd(32) + times.map((time) => time.toFixed(1).padStart(10)).join(''));
}
