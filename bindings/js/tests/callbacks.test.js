import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createContent } from 'athanor';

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
    world.move(dummy, { x: 15, y: 0 });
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
    [world, twin].forEach((each) => each.pour('water', 9, { x: 4, y: 4 }));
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

test("creatures attack, and work doors, by the role of a game's effect", async () => {
    const play = async (role, apply, prepare) => {
        const { world } = await arena({}, (content) => {
            content.effect('own', { role, apply });
            return {
                spells: { Own: { range: 1.5, effects: ['own'] } },
                prefabs: { mole: { health: 5, faction: 'skeletons', behaviour: { wanders: 0 }, spellbook: ['Own'] } },
            };
        });
        const [mole, player] = [world.spawn('mole', { x: 8, y: 5 }), world.spawn('player', { x: 12, y: 5 })];
        prepare?.(world, mole);
        world.tick(12);
        return { isHurt: world.get(player, 'health').current < 100, hasPassed: world.locate(mole).x > 10 };
    };
    const bite = (world, { subject, source }) => world.damage(subject, 1, 'pierce', source);
    assert.equal((await play('harm', bite)).isHurt, true);
    assert.equal((await play(undefined, bite)).isHurt, false);

    const pry = (world, { subject }) => world.set(subject, 'openable', { open: true });
    const shutIn = (world, mole) => {
        [0, 1, 2, 3, 4, 6, 7].forEach((y) => world.setTerrain({ x: 10, y }, { solid: true }));
        world.spawn(null, { x: 10, y: 5 }, { blocking: true, openable: {}, health: {} });
        world.set(mole, 'spellbook', { private: [{ spell: 'Own' }, { spell: 'Claw' }] });
    };
    assert.equal((await play('open', pry, shutIn)).hasPassed, true);
    assert.equal((await play(undefined, pry, shutIn)).hasPassed, false);
});

test('a callback that is async, or no function, is refused at once', async () => {
    const content = await createContent();
    const apply = () => {};
    for (const [callback, message] of [
        [async () => {}, /cannot be async/],
        [function* () {}, /cannot be async or a generator/],
        [3, /must be a function, not 3/],
    ]) {
        for (const give of [
            () => content.system('own', callback),
            () => content.hook('health', callback),
            () => content.effect('own', { apply: callback }),
            () => content.effect('own', { apply, check: callback }),
            () => content.condition('own', { check: callback }),
            () => content.createWorld({ sight: callback }),
            () => content.createWorld({ decide: callback }),
        ]) {
            fails(give, 'argument', message);
        }
    }
    fails(() => content.effect('own', apply), 'argument', /expected { args, apply, .* not this Function/);
});

test('an intent that lacks what its kind needs is refused', async () => {
    let intent;
    const { world } = await arena({ decide: (_, creature, meant) => intent ?? meant });
    world.spawn('rat', { x: 8, y: 5 });
    world.tick(2);
    for (const [given, message] of [
        ['wait', /expected { kind, .* not "wait"/],
        [{ kind: 'goTo', x: 1, y: 1 }, /unknown option "x"/],
        [{ kind: 'goTo' }, /'goTo' needs a 'cell'/],
        [{ kind: 'goTo', cell: [1, 1] }, /expected { x, y }/],
        [{ kind: 'attack' }, /'attack' needs a 'target'/],
        [{ kind: 'cast' }, /'cast' needs a 'spell'/],
    ]) {
        intent = given;
        fails(() => world.tick(2), 'argument', message);
    }
});
