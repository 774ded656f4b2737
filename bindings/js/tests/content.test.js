import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { compileFunction } from 'node:vm';

import { createContent, data, start } from 'athanor';
import { file } from 'athanor/node';
import { parse, xml, yaml } from 'athanor/text';

import { checkout, fails } from './support.js';

test('a life cycle written as an object burns and grows back', async () => {
    const look = (char, tint) => ({ appearance: { char, tint, tileSet: 'tiles' } });
    const mutations = [
        {
            name: 'burnt',
            next: 'green',
            chanceToMutate: 0.2,
            addComponents: look('.', 0x333333),
            removeComponents: ['flammable'],
        },
        {
            name: 'green',
            chanceToMutate: 0.01,
            addComponents: { ...look(34, 'colors.plant'), calculateFlammability: true },
            removeComponents: [],
        },
    ];
    const content = await createContent();
    content.load({ prefabs: { fern: { material: 'plant', mutable: { current: 'green', mutations } } } });
    const world = content.createWorld({ width: 2, height: 2 });
    const fern = world.spawn('fern', { x: 0, y: 0 });
    assert.deepEqual(world.get(fern, 'appearance'), { char: '34', tint: '#5fae45', tileSet: 'tiles' });
    world.ignite(fern);
    world.tick(7);
    assert.equal(world.get(fern, 'mutable').current, 'burnt');
    assert.equal(Number(world.get(fern, 'appearance').tint), 0x333333);
    assert.equal(world.has(fern, 'flammable'), false);
    world.tick(100);
    assert.equal(world.get(fern, 'flammable').fuel, 7);
});

const post = `${checkout}../shared/data/posts/postGrass.yaml`;

test("the roguelike's grass literal runs as it stands", { skip: !existsSync(post) && `no ${post}` }, async () => {
    const chars = { grass: ',', tallGrass: '"' };
    const colors = { ash: 0x333333, plant: 0x44aa44 };
    const literal = compileFunction(`return { ${readFileSync(post, 'utf8')} };`, ['chars', 'colors'])(chars, colors);
    const content = await createContent();
    assert.deepEqual(content.load({ prefabs: { tuft: { material: 'plant', ...literal } } }), []);
    const world = content.createWorld({ width: 2, height: 2 });
    const tuft = world.spawn('tuft', { x: 0, y: 0 });
    const state = () => {
        const { char, tint } = world.get(tuft, 'appearance');
        return [world.get(tuft, 'mutable').current, char, Number(tint), world.has(tuft, 'flammable')];
    };
    assert.deepEqual(state(), ['young', chars.grass, colors.plant, true]);
    world.ignite(tuft);
    world.tick(7);
    assert.deepEqual(state(), ['burnt', chars.grass, colors.ash, false]);
    world.tick(3000);
    assert.deepEqual(state(), ['mature', chars.tallGrass, colors.plant, true]);
});

test('mistakes in an object are placed by their keys, and the load changes nothing', async () => {
    const content = await createContent();
    const bad = {
        prefabs: { fine: {}, imp: { helth: 3 } },
        spells: { Ow: { effects: ['take', { damage: { quantity: NaN } }] } },
    };
    const { diagnostics } = fails(() => content.load(bad), 'content', /\(prefabs\.imp\.helth\): error: .*'health'/);
    assert.deepEqual(
        diagnostics.map(({ path, line }) => [path, line]),
        [
            ['prefabs.imp.helth', 0],
            ['spells.Ow.effects[1].damage.quantity', 0],
        ],
    );
    assert.equal(content.origin('prefab', 'fine'), undefined);
    fails(
        () => content.load({ prefabs: { a: {} } }, { prefabs: { a: {} } }),
        'content',
        /\(prefabs\.a\).*\(prefabs\.a\)/,
    );
});

test('what is not plain data is refused', async () => {
    const content = await createContent();
    const loop = {};
    loop.again = loop;
    fails(() => content.load({ prefabs: { a: { extras: loop } } }), 'content', /nest/);
    fails(() => content.load({ prefabs: { a: { extras: new Map() } } }), 'content', /plain data.*Map/);
    fails(() => content.load('prefabs: {}'), 'argument', /athanor\/text/);
    await assert.rejects(createContent({ stok: false }), /unknown option "stok"/);
});

test('YAML has anchors, merges, quotes and nulls as in C', async () => {
    const content = await createContent();
    content.load(
        yaml('prefabs:\n  a: &a { health: 4, extras: [1, "1", !!str colors.ash, ~, é] }\n  b: { <<: *a, mass: 2 }'),
    );
    const { health, extras, mass } = content.prefab('b');
    assert.deepEqual([health.base, mass, extras], [4, 2, [1, '1', 'colors.ash', null, 'é']]);
});

test('mistakes in text have their line and column', async () => {
    const content = await createContent();
    const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(8)}]`).join('\n');
    for (const [source, message] of [
        [yaml('prefabs:\n  a: { helth: 3 }', 'a.yaml'), /^a\.yaml:2:8: error: unknown component/],
        [yaml('prefabs:\n  a: [1,\nb: }', 'a.yaml'), /^a\.yaml:3:\d+: error/],
        [yaml('prefabs:\n  a:\n    appearance:\n      tint: #a0522d\n'), /:4:\d+: error: '#' starts a comment/],
        [yaml('prefabs: {a: {}, a: {}}'), /twice/],
        [yaml('prefabs: *nothing'), /:1:10: .*needs a value marked/],
        [yaml('prefabs: &a [*a]'), /nest/],
        [yaml(`a0: &a0 x\n${laughs}`), /2000000|2,000,000/],
        [yaml('{}\n---\nprefabs: {}'), /one document/],
        [
            xml(
                '<entity>\n <components>\n  <name name="a"/><spell  castDuration="soon"/></components></entity>',
                'b.xml',
            ),
            /^b\.xml:3:27: error/,
        ],
        [xml('<entity>\n</entities>', 'b.xml'), /^b\.xml:2:\d+: error/],
        [xml('<!DOCTYPE a [<!ENTITY b "c">]><entity/>'), /doctype/],
    ]) {
        fails(() => content.load(source), 'content', message);
    }
});

test('text loads the same however it was saved', async () => {
    const text = '# Rats\nprefabs:\n  rat: #facade-like\n    health: 7\n';
    const forms = [
        text.replaceAll('\n', '\r'),
        text.replaceAll('\n', '\r\n'),
        `\uFEFF${text}`,
        `---\n---\n${text}---\n`,
    ];
    for (const form of forms) {
        const content = await createContent();
        content.load(yaml(form));
        assert.equal(content.prefab('rat').health.base, 7, JSON.stringify(form));
    }
});

test('slips of typing and saving are named, as in C', async () => {
    const content = await createContent();
    const rat = (body) => yaml(`prefabs:\n  rat:\n    ${body}\n`);
    for (const [source, message] of [
        [yaml(Buffer.from('name: Zoë', 'latin1').toString()), /:1:9: .*not valid UTF-8/],
        [xml(Buffer.from('<entity/>', 'utf16le').toString()), /:1:2: .*save the file as UTF-8/],
        [yaml('```yaml\nprefabs: {}\n```'), /:1:1: .*Markdown/],
        [yaml('// Rats\n{"prefabs": {}}'), /:1:1: .*comments start with '#'/],
        [rat('name: #'), /:3:11: .*in quotes: "#"/],
        [rat('name: #abc # grey'), /in quotes: "#abc"/],
        [rat('name: #aabbccdd'), /in quotes: "#aabbccdd"/],
        [rat('appearance: { tint: #aabbcc }'), /:3:25: .*in quotes: "#aabbcc"/],
        [rat('appearance: { char: @ }'), /:3:25: .*needs quotes/],
        [rat('extras: { hp:10 }'), /:3:15: .*put a space after the colon in 'hp:10'/],
        [rat('name:\u00A0Rat\n    health: 1'), /:3:10: .*no-break space/],
        [rat('name: \u00A0Rat'), /:3:11: .*no-break space/],
        [xml('<entity>\n<name name="Salt & Pepper"/></entity>'), /:2:18: .*'&amp;'/],
        [xml('<entity>\n<name>\n</entity>'), /:3:1: .*does not close the <name> at line 2/],
    ]) {
        fails(() => content.load(source), 'content', message);
    }
});

test('text past a limit is refused before it is built', async () => {
    const content = await createContent();
    fails(() => content.load(yaml('#'.repeat((32 << 20) + 1))), 'content', /at most 32 MiB/);
    fails(() => content.load(yaml('['.repeat(100000))), 'content', /:1:66: .*nest more than 64 deep/);
    fails(() => content.load(yaml(`[${'1,'.repeat(500000)}]`)), 'content', /:1:1000001: .*more than 1000000 words/);
    fails(() => content.load(xml('<a/>\n'.repeat(300000))), 'content', /:285715:1: .*more than 2000000 values/);
    fails(() => content.load(xml(` <a b="${'c'.repeat(256 << 10)}"/>`)), 'content', /:1:2: .*at most 256 KiB/);
    content.load(yaml(`scenario: ${'['.repeat(63)}1${']'.repeat(63)}`));
});

test('a decimal comma is refused or doubted as in C', async () => {
    const content = await createContent();
    for (const [text, place] of [
        ['attributes: { speed: 1,5 }', '1:23'],
        ['extras: { a: -1,25, b: 2 }', '1:16'],
        ['spells: { a: { cooldown: 1,5 s } }', '1:27'],
        ['spells: { a: { effects: [damage: 1,5] } }', '1:35'],
        ['{"health":1,000}', '1:12'],
    ]) {
        fails(() => content.load(yaml(text)), 'content', new RegExp(`:${place}: error: a comma ends a value`));
    }
    const sound = 'extras: [[1,5], [1,2,3], [1.5,2, 3], {a: 1,5: b}, {1,2}, [{a: 1},5], 1, 5]';
    assert.deepEqual(content.load(yaml(sound, 'a.yaml')), []);
    const [warning, ...others] = content.load(yaml('extras: [1,5, 2]', 'b.yaml'));
    assert.deepEqual([warning.line, warning.column, others], [1, 11, []]);
    assert.match(warning.message, /this comma parts two numbers/);
    assert.deepEqual(content.prefab('b').extras, [1, 5, 2]);
});

test('includes come from the same load, from a function, or from the disk', async () => {
    const content = await createContent();
    fails(() => content.load({ include: 'gone.yaml' }), 'content', /gone\.yaml.*not found/);
    content.load(
        yaml('include: b.json\nprefabs: {a: {extends: b}}', 'mods/a.yaml'),
        data({ prefabs: { b: {} } }, 'mods/b.json'),
    );
    const files = { 'x/wolf.yaml': 'include: ../y/pup.yaml\nhealth: 9', 'x/../y/pup.yaml': 'health: 2' };
    content.load(parse('include: wolf.yaml', 'x/all.yaml', (path) => files[path]));
    assert.deepEqual(
        ['wolf', 'pup'].map((name) => content.prefab(name).health.base),
        [9, 2],
    );
    content.load(file(`${checkout}examples/engine.xml`));
    assert.equal(content.definition('spell', 'Thunderclap').range.max, 20);
});

test('content tells of its definitions, settings and sections', async () => {
    const content = await createContent({ stock: false });
    const music = content.section('music', { tracks: ['string'], volume: { type: 'float', default: 0.8 } });
    assert.equal(music(), undefined);
    content.load({
        settings: { tick: '250ms', distance: 'chebyshev' },
        materials: { tar: { flows: { rate: 0.05 } } },
        music: { tracks: ['a'] },
    });
    assert.deepEqual(content.names('material'), ['tar']);
    assert.equal(content.origin('material', 'TAR'), 'file');
    assert.equal(content.definition('material', 'tar').flows.rate, 0.05);
    assert.deepEqual(content.settings, { tick: 0.25, ceiling: 10, distance: 'chebyshev' });
    assert.deepEqual(music(), { tracks: ['a'], volume: 0.8 });
    const world = content.createWorld();
    fails(() => content.load({}), 'state', /world/);
    world.dispose();
    content.load({});
});

test('every stock definition can be read', async () => {
    const content = await createContent();
    for (const kind of ['damageType', 'material', 'reaction', 'faction', 'status', 'spell', 'cue', 'lifeCycle']) {
        assert.ok(content.names(kind).map((name) => content.definition(kind, name)).length, kind);
    }
    assert.deepEqual(content.definition('spell', 'Punch').effects, [
        { damage: { quantity: 6, damageType: 'crush', steal: 0 }, to: 'target' },
    ]);
});

test('a file may be UTF-16 of either order, with a byte order mark', async (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'athanor-'));
    t.after(() => rmSync(folder, { recursive: true }));
    const wide = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    writeFileSync(join(folder, 'imp.yaml'), wide('include: spells.xml\r\nname: Zoë 🔥\r\n'));
    const spell = '<entity><components><name name="Glöd"/><spell/></components></entity>';
    writeFileSync(join(folder, 'spells.xml'), wide(`<?xml version="1.0" encoding="UTF-16"?>${spell}`).swap16());
    const content = await createContent();
    content.load(file(join(folder, 'imp.yaml')));
    assert.deepEqual([content.prefab('imp').name.text, content.names('spell').at(-1)], ['Zoë 🔥', 'Glöd']);
});

test('a forgotten await is named', async () => {
    const content = await createContent();
    fails(() => yaml(Promise.resolve('')), 'argument', /'await' missing/);
    fails(() => content.load(Promise.resolve({})), 'argument', /'await' missing\?$/);
    await assert.rejects(createContent({ runtime: start() }), /'await' missing/);
});
