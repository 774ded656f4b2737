import assert from 'node:assert/strict';
import { test } from 'node:test';

import { arena, fails } from './support.js';

const spellOf = (spell) => ({
    spells: { Own: { range: 9, ...spell } },
    prefabs: { witch: { spellbook: { private: ['Own'] } } },
});

test('systems run on their schedules', async () => {
    const runs = [];
    const { world } = await arena({}, (content) => {
        content.system('late', (each, elapsed) => runs.push(['late', each.now, elapsed]));
        content.system('early', () => runs.push('early'), { before: 'fire' });
        content.system('slow', (each) => runs.push(['slow', each === world]), { every: 0.6 });
        content.system('frame', () => runs.push('frame'), { every: 'frame' });
        fails(() => content.system('late', () => {}), 'argument', /taken/);
    });
    world.advance(0.7);
    assert.deepEqual(runs, ['early', ['late', 0.5, 0.5], ['slow', true], 'frame']);
});

test('a hook sees both sides, and its changes are checked', async () => {
    const seen = [];
    const { world, dummy } = await arena({}, (content) =>
        content.hook('loot', (_, entity, before, after) => {
            seen.push([entity, before?.gold, after?.gold]);
            return after && { gold: after.gold * 2, names: ['doubled'] };
        }),
    );
    world.set(dummy, 'loot', { gold: 4 });
    assert.deepEqual([world.get(dummy, 'loot').gold, world.get(dummy, 'loot').names], [8, ['doubled']]);
    fails(() => world.set(dummy, 'loot', { gold: 600 }), 'argument', /loot\.gold/);
    world.remove(dummy, 'loot');
    assert.deepEqual(seen, [
        [dummy, undefined, 4],
        [dummy, 8, 600],
        [dummy, 600, undefined],
    ]);
});

test("spells use the game's own effects and conditions", async () => {
    const { world, dummy } = await arena({}, (content) => {
        content.effect('enrich', {
            args: { gold: { type: 'int', default: 2 }, coin: 'material', note: 'string' },
            apply: (each, { subject, power }, { gold, coin, note }) =>
                each.set(subject, 'loot', { gold: gold * power, names: [coin, note] }),
        });
        content.condition('poorer', {
            args: { than: 'int' },
            check: (each, { subject }, { than }) =>
                (each.get(subject, 'loot')?.gold ?? 0) < than || `it has ${than} already`,
        });
        fails(() => content.load(spellOf({ effects: [{ enrich: { gould: 1 } }] })), 'content', /did you mean 'gold'/);
        return spellOf({ conditions: [{ poorer: { than: 5 } }], effects: [{ enrich: { coin: 'metal', note: 'hi' } }] });
    });
    const witch = world.spawn('witch', { x: 0, y: 0 });
    world.cast(witch, 'Own', { target: dummy, power: 3 });
    assert.deepEqual([world.get(dummy, 'loot').gold, world.get(dummy, 'loot').names], [6, ['metal', 'hi']]);
    assert.deepEqual(world.cast(witch, 'Own', dummy), {
        ok: false,
        spell: 'Own',
        refusal: 'condition',
        why: 'it has 5 already',
    });
});

test('a verb can refuse, and can keep its caster waiting', async () => {
    const { world, mage, dummy } = await arena({}, (content) => {
        content.effect('greet', {
            isVerb: true,
            check: (_, { subject }) => subject === dummy || 'too shy',
            apply: () => 'pending',
        });
        return spellOf({ effects: ['greet', { damage: 1 }] });
    });
    const witch = world.spawn('witch', { x: 0, y: 0 });
    assert.equal(world.cast(witch, 'Own', mage).why, 'too shy');
    world.cast(witch, 'Own', dummy);
    assert.equal(world.get(dummy, 'health').current, 50);
    world.finishCast(witch);
    assert.equal(world.get(dummy, 'health').current, 49);
});

test("a world asks the game about space, damage, casts and creatures' turns", async () => {
    const hooks = {
        distance: () => 1,
        sight: (_, from, to) => to !== hidden,
        area: (_, { shape, radius }) => (shape === 'circle' && radius === 2 ? [dummy] : []),
        neighbours: () => [straw],
        damage: (_, { amount, damageType }) => (damageType === 'cold' ? amount + 1 : undefined),
        cast: (_, { spell }) => (spell === 'Zap' ? { power: 2 } : undefined),
        decide: () => ({ kind: 'goTo', cell: { x: 15, y: 7 } }),
    };
    const { world, mage, dummy } = await arena(hooks, () =>
        spellOf({ targeting: { shape: 'sourceBasedAoe', radius: 2 }, effects: [{ damage: 4 }] }),
    );
    const [hidden, straw, torch, rat] = ['dummy', 'grass', 'lavaGolem', 'rat'].map((prefab, nth) =>
        world.spawn(prefab, { x: 12, y: nth * 2 }),
    );
    world.remove(torch, 'behaviour');
    assert.equal(world.judgeCast(mage, 'Zap', hidden).refusal, 'noLineOfSight');
    world.move(dummy, 15, 0);
    world.cast(mage, 'Zap', dummy);
    world.cast(world.spawn('witch', { x: 0, y: 0 }), 'Own');
    assert.deepEqual([world.get(dummy, 'health').current, world.distance(mage, dummy)], [25, 1]);
    world.tick(10);
    assert.deepEqual([world.locate(rat).x, world.locate(rat).y], [15, 7]);
    assert.ok(world.events('ignited').some(({ subject }) => subject === straw));
});

test('an exception in a callback is rethrown once the step is over', async () => {
    let calm = 0;
    let errors = ['first', 'second'];
    const prepare = (content) => {
        content.system('angry', () => {
            if (errors.length) throw errors.shift();
        });
        content.system('calm', (each) => {
            each.heal(each.query('health').entities()[0], 1);
            calm++;
        });
    };
    const [{ world }, { world: twin }] = [await arena({}, prepare), await arena({}, prepare)];
    [world, twin].forEach((each) => each.pour('water', 9, 4, 4));
    assert.throws(
        () => world.tick(3),
        (error) => error === 'first',
    );
    assert.deepEqual([calm, world.tickCount, errors], [3, 3, []]);
    twin.tick(3);
    assert.equal(world.hash(), twin.hash());
});

test('a check that throws or forgets to answer lets nothing through', async () => {
    const { world, dummy } = await arena({}, (content) => {
        content.condition('vague', { check: () => undefined });
        return spellOf({ conditions: ['vague'], effects: [{ damage: 1 }] });
    });
    fails(() => world.cast(world.spawn('witch', { x: 0, y: 0 }), 'Own', dummy), 'argument', /must return true/);
    assert.equal(world.get(dummy, 'health').current, 50);
});

test('a callback cannot advance its world, and can dispose of it', async () => {
    let action = (each) => each.tick();
    const { world } = await arena({}, (content) => content.system('rash', (each) => action(each)));
    fails(() => world.tick(), 'state', /./);
    action = (each) => each.dispose();
    world.tick(2);
    fails(() => world.now, 'state', /disposed/);
});
