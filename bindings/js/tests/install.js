// Uses the package from outside the checkout. The git route gets the last commit, without uncommitted changes.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

import { createServer } from 'vite';

import { playRoguelike } from './browser.js';
import { checkout } from './support.js';

const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

const scene = `
import { createContent } from 'athanor';
import { yaml } from 'athanor/text';

const content = await createContent();
content.load(yaml('prefabs: { hay: { extends: grass, mass: 1 } }'));
const world = content.createWorld({ width: 9, height: 1 });
const bales = Array.from({ length: 9 }, (_, x) => world.spawn('hay', { x, y: 0 }));
world.igniteCell({ x: 0, y: 0 });
world.tick(40);
console.log(world.events('burntOut').length, 'of', bales.length, 'burnt');
`;

function newGame(t) {
    const folder = mkdtempSync(join(tmpdir(), 'athanor-'));
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
    writeFileSync(join(folder, 'scene.js'), scene);
    return folder;
}

function installAndPlay(folder, what) {
    run(folder, 'npm', 'install', '--no-audit', '--prefer-offline', what);
    assert.equal(run(folder, 'node', 'scene.js'), '9 of 9 burnt');
}

test('the tarball runs a scene, and the roguelike under Vite', async (t) => {
    const folder = newGame(t);
    const tarball = run(checkout, 'npm', 'pack', '--silent', '--pack-destination', folder);
    const [, version] = /ATH_VERSION "(.*)"/.exec(readFileSync(join(checkout, 'include/athanor/base.h'), 'utf8'));
    assert.equal(tarball, `athanor-${version}.tgz`);
    installAndPlay(folder, `./${tarball}`);
    cpSync(join(checkout, 'examples/roguelike'), folder, { recursive: true });
    run(folder, join(checkout, 'node_modules/.bin/tsc'), '--skipLibCheck', 'false');
    const server = await createServer({ root: folder, logLevel: 'error', server: { host: '127.0.0.1' } });
    try {
        await server.listen();
        await playRoguelike(server.resolvedUrls.local[0].replace(/\/$/, ''));
    } finally {
        await server.close();
    }
});

test('installing from git builds the WebAssembly', (t) => {
    installAndPlay(newGame(t), `git+file://${checkout}#${run(checkout, 'git', 'rev-parse', 'HEAD')}`);
});

test('without a compiler, the build says what to install', (t) => {
    const words = ['--import', 'tsx', 'bindings/js/tools/build.ts'];
    const { status, stderr } = spawnSync(process.execPath, words, {
        cwd: checkout,
        env: { PATH: newGame(t) },
        encoding: 'utf8',
    });
    assert.equal(status, 1);
    assert.match(stderr, /Missing: clang, cmake\n[^]*apt-get install clang lld/);
});
