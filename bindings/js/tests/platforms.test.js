import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { build } from 'vite';

import { playRoguelike, serve, withPage } from './browser.js';
import { hashesOf } from './hashes.js';
import { checkout } from './support.js';

async function bundle(folder, page) {
    const [root, outDir] = [join(checkout, folder), join(checkout, 'build-js/pages', folder)];
    const { output } = await build({
        root,
        logLevel: 'error',
        build: { outDir, emptyOutDir: true, rollupOptions: { input: join(root, page) } },
    });
    return { outDir, modules: output.flatMap(({ moduleIds = [] }) => moduleIds) };
}

test('the WebAssembly is under 250 KB gzipped', (t) => {
    const { length } = gzipSync(readFileSync(join(checkout, 'bindings/js/dist/athanor.wasm')));
    t.diagnostic(`${length} bytes`);
    assert.ok(length < 250000, `it is ${length} bytes`);
});

test('every example has the same hash in C, Node and Chromium', async (t) => {
    const folder = join(checkout, 'examples');
    const paths = readdirSync(folder).filter((name) => /\.(yaml|xml)$/.test(name));
    const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
    const scenarios = paths.filter((path) => /^scenario:/m.test(files[path]));
    const run = (path) =>
        execFileSync(join(checkout, 'build-pack/athanor'), ['run', '--hash', join(folder, path)], { encoding: 'utf8' });
    const native = Object.fromEntries(scenarios.map((path) => [path, run(path).trim()]));
    assert.ok(new Set(Object.values(native)).size > 10);
    assert.deepEqual(await hashesOf({ scenarios, files }), native);
    const address = await serve(t, (await bundle('bindings/js/tests', 'hashes.html')).outDir);
    const inBrowser = await withPage(`${address}/hashes.html`, (page) =>
        page.evaluate((given) => globalThis.hashesOf(given), { scenarios, files }),
    );
    assert.deepEqual(inBrowser, native);
});

test('a script tag needs no bundler', async (t) => {
    const address = await serve(t, join(checkout, 'bindings/js'));
    await withPage(`${address}/tests/plain.html`, (page) => page.getByText('The grass is burnt').waitFor());
});

test('the roguelike plays, and bundles no parser', async (t) => {
    const { outDir, modules } = await bundle('examples/roguelike', 'index.html');
    assert.ok(modules.some((path) => path.endsWith('dist/content.js')));
    assert.deepEqual(
        modules.filter((path) => path.includes('node_modules')),
        [],
    );
    await playRoguelike(await serve(t, outDir));
});
