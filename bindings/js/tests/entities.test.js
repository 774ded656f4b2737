import assert from 'node:assert/strict';
import { test } from 'node:test';

import { arena, fails } from './support.js';

test('set changes the fields that it is given', async () => {
    const { world, mage, dummy } = await arena();
    world.set(dummy, 'loot', { owner: mage, names: ['ünï', 'a much longer name than twelve letters'] });
    world.set(dummy, 'loot', { cursed: true });
    assert.deepEqual(world.get(dummy, 'loot'), {
        gold: 7,
        cursed: true,
        owner: mage,
        names: ['ünï', 'a much longer name than twelve letters'],
    });
    const extras = { a: [1.5, '2', true, null], b: {} };
    world.patch(dummy, {
        sacred: true,
        pace: 0.1,
        material: 'wood',
        extras,
        damageTaken: { fire: 2 },
        mana: { current: 3.5 },
    });
    world.patch(dummy, { attributes: { speed: { base: 3 } }, spellbook: { private: [{ spell: 'Zap' }] } });
    const values = ['sacred', 'pace', 'material', 'extras', 'damageTaken'].map((name) => world.get(dummy, name));
    assert.deepEqual(values, [true, 0.1, 'wood', extras, { fire: 2 }]);
    assert.deepEqual(
        [world.get(dummy, 'mana').current, world.get(dummy, 'mana').maximum, world.attribute(dummy, 'speed')],
        [3.5, 100, 3],
    );
    world.remove(dummy, 'loot');
    assert.deepEqual(
        [world.get(dummy, 'loot'), world.has(dummy, 'sacred'), world.count('health')],
        [undefined, true, 2],
    );
});

test('writing back what was read changes nothing, for every stock prefab', async () => {
    const { world, content } = await arena();
    for (const prefab of content.names('prefab')) {
        const entity = world.spawn(prefab, { x: 5, y: 5 });
        for (const name of Object.keys(content.prefab(prefab)).filter(
            (each) => each !== 'prefab' && world.has(entity, each),
        )) {
            const value = world.get(entity, name);
            world.set(entity, name, value);
            assert.deepEqual(world.get(entity, name), value, `${prefab}.${name}`);
        }
    }
});

test('bad calls throw, name the cause, and change nothing', async () => {
    const { world, dummy } = await arena();
    const before = world.hash();
    const loop = [];
    loop.push(loop);
    for (const [call, code, message] of [
        [() => world.get(dummy, 'helth'), 'argument', /unknown component "helth"; did you mean "health"/],
        [() => world.set(dummy, 'loot', { gold: 1000 }), 'argument', /loot\.gold/],
        [() => world.set(dummy, 'loot', { gold: 1.5 }), 'argument', /loot\.gold must be a whole number/],
        [() => world.set(dummy, 'loot', { gould: 1 }), 'argument', /no field "gould"/],
        [() => world.set(dummy, 'health', 3), 'argument', /health must be an object/],
        [() => world.set(dummy, 'health', { current: NaN }), 'argument', /health\.current/],
        [() => world.set(dummy, 'sacred', false), 'argument', /tag/],
        [() => world.set(dummy, 'extras', loop), 'argument', /holds itself/],
        [() => world.set(dummy, 'name', { text: 'a\0b' }), 'argument', /zero character/],
        [() => world.remove(dummy, 'prefab'), 'argument', /only the simulation/],
        [() => world.destroy(dummy + 0.5), 'stale', /does not exist/],
        [() => world.destroy(undefined), 'stale', /^what was given as an entity is not a whole number/],
        [() => world.get('health', dummy), 'argument', /expected the name of a component, not \d+/],
        [() => world.spawn('dummy', 3, 4), 'argument', /expected { x, y } .* not 3/],
        [() => world.move(dummy, [3, 4]), 'argument', /expected { x, y } .* not this Array/],
        [() => world.cast(dummy, 'Zap', { point: { x: 3 } }), 'argument', /expected { x, y }/],
        [() => world.cast(dummy, 'Zap', null), 'argument', /expected { target, point, power }, not null/],
        [() => world.cellAt({ x: NaN, y: 0 }), 'argument', /two finite numbers/],
        [() => world.setTerrain({ x: 0, y: 0 }, true), 'argument', /expected { floor, solid }, not true/],
        [() => world.depths('water', { w: 3 }), 'argument', /unknown option "w"/],
        [() => world.depths('water', new Uint16Array(128)), 'argument', /into }, not this Uint16Array/],
        [() => world.content.createWorld(10, 10), 'argument', /expected { seed, width, .* not 10/],
        [() => world.reload(Promise.resolve(world.content)), 'argument', /expected content, .*'await' missing/],
        [() => world.copyFrom(world.save()), 'argument', /expected a world, not this Uint8Array/],
        [() => world.transfer(dummy), 'argument', /expected a world, not undefined/],
        [() => world.restore('65,84,72'), 'save', /not Base64/],
        [() => world.why(1), 'state', /call keepHistory/],
        [() => world.causeOfDeath(dummy), 'state', /call keepHistory/],
        [() => world.pour('water', 1, { x: 0.5, y: 0 }), 'argument', /whole number/],
        [() => world.pour('water', 1, { x: NaN, y: 0 }), 'argument', /whole number/],
        [() => world.advance(), 'argument', /./],
        [() => world.tick(-1), 'argument', /from 0 up/],
        [() => world.spawn('dummy', { x: NaN, y: 0 }), 'failed', /./],
        [() => world.cast(dummy, 'Zap', { at: { x: 1, y: 1 } }), 'argument', /unknown option "at"/],
        [() => world.events('dead'), 'argument', /expected one of/],
        [() => world.depths('water', { into: new Uint16Array(3) }), 'argument', /length 128/],
        [() => world.depths('water', { width: 1e5, height: 1e5 }), 'memory', /no room/],
        [() => world.content.createWorld({ width: 1e6, height: 1 }), 'argument', /16384/],
    ]) {
        fails(call, code, message);
    }
    assert.equal(world.hash(), before);
    fails(() => world.spawn('dummy', null, { loot: { gold: -1 } }), 'argument', /loot\.gold/);
    assert.equal(world.count(), 2);
});

test('a query gives rows, and bears changes on the way', async () => {
    const { world } = await arena();
    const all = [0, 1, 2, 3].map((gold) => world.spawn('dummy', { x: gold, y: 0 }, { loot: { gold } }));
    world.set(all[1], 'sacred');
    const seen = [];
    for (const [entity, loot, { x }] of world.query('loot', 'position').without('sacred')) {
        seen.push([entity, loot.gold, x]);
        world.remove(all[2], 'loot');
        world.spawn('dummy', { x: 0, y: 0 }, { loot: {} });
    }
    assert.deepEqual(seen, [
        [all[0], 0, 0],
        [all[3], 3, 3],
    ]);
    assert.equal([...world.query()].length, world.count());
});

test('columns are read and written whole', async () => {
    const { world } = await arena();
    const all = Array.from({ length: 300 }, (_, n) => world.spawn(null, null, { loot: { gold: n }, pace: n / 4 }));
    all.splice(70, 3).forEach((entity) => world.destroy(entity));
    const query = world.query('loot', 'pace');
    const gold = query.column('loot', 'gold');
    assert.deepEqual(query.entities(), all);
    assert.deepEqual(
        query.column('pace', 'value'),
        gold.map((n) => n / 4),
    );
    fails(
        () =>
            query.setColumn(
                'loot',
                'gold',
                gold.map((n) => n * 4),
            ),
        'argument',
        /loot\.gold/,
    );
    query.setColumn(
        'loot',
        'gold',
        gold.map((n) => n * 2),
    );
    assert.equal(world.get(all.at(-1), 'loot').gold, 598);
    assert.deepEqual([...world.query('health').column('health', 'current')], [20, 50]);
    fails(() => query.column('loot', 'names'), 'argument', /no number/);
});

test('the feed lists what has changed', async () => {
    const { world, mage, dummy } = await arena();
    world.watch('position');
    world.move(dummy, { x: 4, y: 4 });
    world.tick();
    assert.deepEqual(world.changes(), { entities: [dummy], isReset: false });
    world.unwatch('position');
    world.move(mage, { x: 4, y: 5 });
    world.tick();
    assert.deepEqual(world.changes().entities, []);
});

test('a spawn keeps its height, and its pools start full', async () => {
    const { world } = await arena();
    const giant = world.spawn('dummy', { x: 1, y: 2, z: 3 }, { health: { base: 80 }, mana: { base: 9, current: 2 } });
    assert.deepEqual(
        [world.locate(giant).z, world.get(giant, 'health').current, world.get(giant, 'mana').current],
        [3, 80, 2],
    );
});
