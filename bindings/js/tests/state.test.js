import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

import { createContent, start } from 'athanor';

import { arena, basics, components, fails } from './support.js';

test('saves, clones and copies go on as the original does', async () => {
    const { world, content, mage, dummy } = await arena({ seed: 2n ** 63n + 1n, damage: () => 1 });
    world.pour('water', 9, { x: 4, y: 4 });
    const [clone, restored, copy] = [world.clone(), content.createWorld({ damage: () => 1 }), world.clone()];
    restored.restore(world.save().buffer);
    copy.tick(9);
    copy.copyFrom(world);
    const hashes = [world, clone, restored, copy].map((each) => {
        each.cast(mage, 'Zap', dummy);
        each.tick(5);
        return each.hash();
    });
    assert.equal(new Set(hashes).size, 1);
    assert.notEqual(
        content.createWorld({ seed: 2n ** 63n }).hash(),
        content.createWorld({ seed: 2n ** 63n + 1n }).hash(),
    );
    fails(() => world.restore(world.save().subarray(0, 99)), 'save', /./);
    fails(() => world.restore([1, 2]), 'argument', /Uint8Array/);
    assert.equal(world.hash(), hashes[0]);
});

test('a preview runs callbacks on the copy, and leaves the world alone', async () => {
    const seen = [];
    const { world, mage, dummy } = await arena({}, (content) => content.system('see', (each) => seen.push(each)));
    const before = world.hash();
    const future = world.preview(mage, 'Zap', dummy, 0.5);
    assert.deepEqual(
        [future.get(dummy, 'health').current, future.isPreview, seen.length, seen[0] === future],
        [40, true, 1, true],
    );
    assert.equal(world.preview(dummy, 'Zap', mage, 1), undefined);
    assert.equal(world.hash(), before);
});

test("a reload follows edits, and the new content's ids and systems", async () => {
    const { world, content, dummy } = await arena();
    const query = world.query('loot');
    world.set(dummy, 'loot', { gold: 3 });
    const edited = await createContent({ components: { extra: 'int', ...components } });
    edited.system('pay', (each) => each.set(dummy, 'extra', 4));
    edited.load({ ...basics, prefabs: { ...basics.prefabs, dummy: { health: 70 } } });
    world.reload(edited);
    content.dispose();
    edited.dispose();
    world.tick();
    assert.deepEqual([world.get(dummy, 'health').base, [...query][0][1].gold, world.get(dummy, 'extra')], [70, 3, 4]);
});

test('a party moves between worlds of one runtime', async () => {
    const { world, content, mage, dummy } = await arena();
    const below = content.createWorld({ width: 9, height: 9 });
    world.set(dummy, 'loot', { owner: mage });
    const [newMage, newDummy] = world.transferMany([mage, dummy], below);
    assert.deepEqual([below.get(newDummy, 'loot').owner, world.count()], [newMage, 0]);
    assert.equal(world.locate(below.transfer(newMage, world, { x: 7, y: 2 })).x, 7);
    const stranger = (await createContent({ runtime: await start() })).createWorld();
    fails(() => below.transfer(newDummy, stranger), 'argument', /runtimes/);
});

test('a recording replays, and names the first difference', async () => {
    const { world, content, mage, dummy } = await arena();
    const recording = world.record();
    world.cast(mage, 'Zap', dummy);
    world.tick(2);
    const bytes = recording.stop();
    const again = content.createWorld();
    assert.deepEqual([again.replay(bytes).difference, again.compare(world)], [undefined, undefined]);
    again.set(dummy, 'health', { current: 41 });
    const { kind, entity, field, was, now } = world.compare(again);
    assert.deepEqual([kind, entity, field, was, now], ['entity', dummy, 'health.current', '40', '41']);
    const harsher = await createContent({ components });
    harsher.load({ ...basics, spells: { Zap: { ...basics.spells.Zap, effects: [{ damage: 11 }] } } });
    assert.match(harsher.createWorld().replay(bytes).difference.sentence, /health\.current was 40 and is now 39/);
});

test('what is disposed of, or dropped, gives its memory back', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const runtime = await start();
    let uncollected = 0;
    const watcher = new FinalizationRegistry(() => uncollected--);
    const play = async (isTidy) => {
        const content = await createContent({ runtime });
        content.system('closure', () => world.now);
        content.effect('spare', { args: { a: 'int' }, apply() {} });
        const world = content.createWorld({ width: 512, height: 512, sight: () => world.now > 0 });
        world.pour('water', 5000, { x: 9, y: 9 });
        world.tick();
        [content, world].forEach((each) => watcher.register(each, uncollected++));
        if (isTidy) {
            [content, world, world].forEach((each) => each[Symbol.dispose]());
        }
    };
    await play(true);
    const once = runtime.bytes.length;
    for (let round = 0; round < 30; round++) {
        await play(round % 2 === 0);
        // Finalizers run when the engine likes. The package's come in the same batch as these, or in the next.
        for (let tries = 0, spare = 2; spare; tries++) {
            assert.ok(tries < 1000, 'something that was dropped is still held');
            collect();
            await setTimeout(0);
            spare -= uncollected ? 0 : 1;
        }
    }
    assert.ok(runtime.bytes.length <= once * 1.5, `${once} bytes have grown to ${runtime.bytes.length}`);
});

test('a save goes through text, whatever its size', async () => {
    const { world, content } = await arena();
    for (const crowd of [0, 1, 1, 20000]) {
        Array.from({ length: crowd }, (_, nth) => world.spawn('dummy', { x: nth / 7, y: 0 }));
        const text = world.saveAsText();
        assert.equal(text, Buffer.from(world.save()).toString('base64'));
        const loaded = content.createWorld();
        loaded.restore(text);
        assert.equal(loaded.hash(), world.hash());
    }
});

test('why takes an event, in a world or its copy', async () => {
    const { world, mage, dummy } = await arena();
    world.keepHistory(100);
    world.cast(mage, 'Zap', dummy);
    world.tick();
    const [blow] = world.events('damaged');
    assert.deepEqual(
        world
            .clone()
            .why(blow)
            .events.map(({ kind }) => kind),
        ['damaged', 'castLanded', 'castStarted'],
    );
    fails(() => world.why(world.events('died')[0]), 'argument', /expected an event or its id, not undefined/);
    assert.equal(inspect(world), 'World (2 entities, at 0.5s)');
});
