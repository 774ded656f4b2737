import assert from 'node:assert/strict';
import { test } from 'node:test';

import { CellState, NO_WAY, start, Visibility } from 'athanor';

import * as abi from '../dist/generated/abi.js';
import { arena, fails } from './support.js';

test('a cast gives a verdict and events, in seconds, units and names', async () => {
    const { world, mage, dummy } = await arena();
    world.advance(0.25);
    assert.deepEqual(world.cast(mage, 'zap', { target: dummy, power: 1.25 }), {
        ok: true,
        spell: 'Zap',
        refusal: null,
        why: '',
    });
    const refused = world.cast(mage, 'Zap', dummy);
    assert.deepEqual([refused.ok, refused.refusal, refused.why.length > 0], [false, 'cooldown', true]);
    assert.deepEqual(world.options(mage), [refused]);
    world.advance(0.5);
    const [{ time, subject, blame, amount, damageType, spell }, ...more] = world.events('damaged');
    assert.deepEqual(
        [time, subject, blame, amount, damageType, spell, more],
        [0.25, dummy, mage, 12.5, 'cold', 'Zap', []],
    );
    assert.deepEqual(
        [world.cooldownLeft(mage, 'Zap'), world.chargesLeft(mage, 'Zap'), world.now, world.tickCount],
        [1.5, 0, 0.75, 1],
    );
    world.shortenCooldown(mage, 'Zap', 1);
    assert.deepEqual([world.rechargeLeft(mage, 'Zap'), world.globalCooldownLeft(mage)], [0.5, 0]);
    world.shortenCooldown(mage);
    assert.equal(world.chargesLeft(mage, 'Zap'), 1);
    assert.throws(() => world.keepEvents('healed'), /a list of kinds/);
    world.keepEvents(['healed']);
    world.damage(dummy, 1);
    world.heal(dummy, 2);
    world.advance(0);
    assert.deepEqual(
        world.events().map(({ kind }) => kind),
        ['healed'],
    );
});

test('casts in flight, points and reasons', async () => {
    const { world, dummy } = await arena();
    const player = world.spawn('player', { x: 9, y: 1 });
    world.cast(player, 'Scorch', dummy);
    world.advance(1);
    assert.deepEqual([world.castProgress(player), world.cueCount], [0.5, 1]);
    world.interrupt(player);
    assert.equal(world.cast(player, 'Fireball', { point: { x: 9, y: 6 } }).ok, true);
    world.advance(5);
    assert.equal(world.events('castCancelled')[0].reason, 'interrupted');
    assert.deepEqual(world.events('castStarted')[0].point, { x: 9, y: 6, z: 0 });
    assert.equal(world.events('impact')[0].reason, 'arrived');
    world.enableSpell(player, 'Heal', false);
    assert.equal(world.judgeCast(player, 'Heal', player).refusal, 'notKnown');
});

test('the words that are made from the headers are those of the library', async () => {
    const runtime = await start();
    const named = {
        ath_event_name: abi.eventKindNames,
        ath_refusal_name: abi.refusalNames,
        ath_walk_result_name: abi.walkResultNames,
    };
    for (const [call, words] of Object.entries(named)) {
        assert.deepEqual(
            words.map((_, nth) => runtime.string(runtime.c[call](nth))),
            words,
        );
    }
});

test('fluids, walls and sight come as arrays that outlast growth of the memory', async () => {
    const { world, content } = await arena();
    world.setTerrain({ x: 2, y: 0 }, { solid: true });
    world.setTerrain({ x: 2, y: 0 }, { floor: 1.5 });
    world.pour('lava', 0.75, { x: 5, y: 2 });
    const depths = world.depths('lava');
    const before = world.runtime.bytes.length;
    const large = content.createWorld({ width: 2048, height: 2048 });
    assert.equal(large.cellStates().length, 2048 * 2048);
    assert.ok(world.runtime.bytes.length > before);
    assert.deepEqual(
        [
            depths[2 * 16 + 5],
            world.depth('lava', { x: 5, y: 2 }),
            world.topFluid({ x: 5, y: 2 }),
            world.isCellBurning({ x: 5, y: 2 }),
        ],
        [750, 0.75, 'lava', true],
    );
    assert.deepEqual(
        [world.terrain({ x: 2, y: 0 }), world.passage({ x: 2, y: 0 }).solid, world.floors()[2]],
        [{ floor: 1.5, solid: true }, true, 1500],
    );
    assert.deepEqual(
        [world.cellStates()[2], ...world.cellStates({ x: 5, y: 2, width: 2, height: 1 })],
        [CellState.solid, CellState.burning, 0],
    );
    assert.deepEqual(
        [...world.fieldOfView({ x: 0, y: 0 }, 8, { width: 4, height: 1 })],
        [Visibility.seen, Visibility.seen, Visibility.seen, Visibility.unseen],
    );
    assert.equal(world.drain('lava', 5, { x: 5, y: 2 }), 0.75);
    assert.equal(world.depths('lava', { into: depths }), depths);
    assert.deepEqual([depths[2 * 16 + 5], world.ledger('lava').drained], [0, 0.75]);
});

test('an event names the fluid that did the harm', async () => {
    const { world, mage, dummy } = await arena();
    const { x, y } = world.locate(dummy);
    world.cast(mage, 'Zap', dummy);
    world.pour('lava', 1, { x, y });
    world.advance(0.5);
    assert.deepEqual(
        world.events('damaged').map(({ fluid }) => fluid),
        [null, 'lava'],
    );
});

test('containers, inventories and statuses', async () => {
    const { world, mage, dummy } = await arena({}, () => ({
        statuses: { swift: { duration: 9, modifiers: { attribute: 'speed', multiply: 2 } } },
    }));
    world.set(dummy, 'container', { capacity: 2 });
    assert.deepEqual(
        [world.fill(dummy, 'oil', 5), world.empty(dummy, 'oil', 0.5), world.contained(dummy)],
        [2, 0.5, 1.5],
    );
    assert.deepEqual(world.get(dummy, 'container').holds, { oil: 1.5 });
    const key = world.spawn('key');
    world.set(mage, 'inventory');
    world.give(mage, key);
    world.hold(mage, key);
    assert.deepEqual([world.get(mage, 'carrying'), world.locate(key).x], [{ held: key, items: [key] }, 1]);
    world.drop(key);
    assert.deepEqual(world.entitiesAt({ x: 1, y: 1 }), [mage, key]);
    world.applyStatus(mage, 'swift', dummy);
    const { value, contributions } = world.explainAttribute(mage, 'speed');
    assert.deepEqual(
        [value, contributions[0].status, contributions[0].cause],
        [2, 'swift', world.causeOfStatus(mage, 'swift')],
    );
    world.removeStatus(mage, 'swift');
    assert.equal(world.stacks(mage, 'swift'), 0);
});

test('steps, turns and paths', async () => {
    const { world } = await arena();
    const player = world.spawn('player', { x: 5, y: 5 });
    const rat = world.spawn('rat', { x: 6, y: 5 });
    assert.deepEqual(world.walk(player, 1, 0), { ok: false, result: 'occupied', obstacle: rat });
    assert.equal(world.walk(player, -1, 0).ok, true);
    assert.deepEqual([world.judgeWalk(player, -1, 0).result, world.canAct(player)], ['tooSoon', false]);
    world.advanceUntilReady(player);
    assert.deepEqual([world.now, world.canAct(player)], [0.5, true]);
    assert.deepEqual(world.findPath({ x: 10, y: 0 }, { x: 12, y: 0 }), {
        cells: [
            { x: 11, y: 0 },
            { x: 12, y: 0 },
        ],
        cost: 20,
    });
    assert.equal(world.findPath({ x: 10, y: 0 }, { x: 12, y: 0 }, { maxCost: 10 }), undefined);
    assert.deepEqual([...world.distanceMap([{ x: 15, y: 0 }], {}, { x: 14, width: 3, height: 1 })], [10, 0, NO_WAY]);
    fails(() => world.walk(player, 2, 0), 'failed', /./);
    assert.equal(
        world.content.createWorld({ width: 3000, height: 1 }).findPath({ x: 0, y: 0 }, { x: 2999, y: 0 }).cells.length,
        2999,
    );
});

test('why gives the chain behind a death', async () => {
    const { world, mage, dummy } = await arena();
    world.keepHistory(100);
    world.cast(mage, 'Zap', { target: dummy, power: 5 });
    world.tick();
    const { events, forgotten } = world.why(world.causeOfDeath(dummy));
    assert.deepEqual(
        [events[0].kind, events.at(-1).kind, forgotten, world.isAlive(dummy)],
        ['died', 'castStarted', 0, false],
    );
    assert.deepEqual(world.recall(events[1].id), events[1]);
});

test('effects over time and lasting cues are listed by name', async () => {
    const Rot = {
        effects: [{ damageOverTime: { quantity: 2, damageType: 'decay', duration: 3 } }],
        feedback: [{ until: 3, particles: 'flies' }],
    };
    const content = { spells: { Rot }, prefabs: { witch: { health: 9, spellbook: ['Rot'] } } };
    const { world } = await arena({}, () => content);
    const witch = world.spawn('witch');
    world.cast(witch, 'Rot', witch);
    const [{ spell, pool, damageType, change, nextTick, ticksLeft }] = world.effectsOverTime(witch);
    assert.deepEqual([spell, pool, damageType, change, nextTick, ticksLeft], ['Rot', 'health', 'decay', -2, 1, 3]);
    assert.deepEqual(
        world.lastingCues().map(({ cue, subject }) => [cue, subject]),
        [['Rot.feedback.1', witch]],
    );
});
