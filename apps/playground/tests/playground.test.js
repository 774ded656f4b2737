// Drives the built page. It is served from a folder below the host's root, as on most static hosts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { serve, withPage } from '../../../bindings/js/tests/browser.js';
import { checkout } from '../../../bindings/js/tests/support.js';

const POND = `materials:
  ink: { flows: { rate: 0.2 }, appearance: { char: "~", tint: "#2040ff" } }
spells:
  Zap: { effects: [damage: 7] }
scenario:
  map: |
    .....
    .iii.
    .iii.
    .....
  fill: { floor: 3 }
  legend:
    i: { floor: 0, pour: { ink: 2 } }
  entities:
    mage: { at: [0, 0], spellbook: { private: [Zap] } }
    dummy: { at: [4, 0], health: 50 }
`;
const CELL = 64;

const fragmentOf = (text) => `#scene=${gzipSync(text).toString('base64url')}`;

function driver(page) {
    const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const placeOf = async (x, y) => {
        const box = await page.locator('#map').boundingBox();
        return [box.x + box.width / 2 + (x - 2) * CELL, box.y + box.height / 2 + (y - 1.5) * CELL];
    };
    return {
        sees,
        press,
        clock: async () => parseFloat(await page.textContent('#clock')),
        click: async (x, y) => page.mouse.click(...(await placeOf(x, y))),
        point: async (x, y) => page.mouse.move(...(await placeOf(x, y))),
        /** Opens an example. The dungeon draws its seed, so the draw is fixed meanwhile. */
        async pick(name) {
            const random = await page.evaluateHandle(() => Math.random);
            await page.evaluate(() => (Math.random = () => 0.25));
            await page.selectOption('#scenes', name);
            await page.evaluate((random) => (Math.random = random), random);
        },
        /** Pauses the world so many ticks after its start, however fast the machine is. */
        async runFor(ticks) {
            await press('Pause');
            await press('Restart');
            for (let i = 0; i < ticks; i++) {
                await press('Step');
            }
        },
        async write(text) {
            await page.click('.cm-content');
            await page.keyboard.press('ControlOrMeta+a');
            await page.keyboard.insertText(text);
        },
        /** Until the channel, 0 for red, is by far the strongest in the middle of the canvas. */
        showsColour: (channel) =>
            page.waitForFunction((channel) => {
                const map = document.querySelector('#map');
                const [...rgb] = map
                    .getContext('2d')
                    .getImageData(map.width / 2, map.height / 2, 1, 1)
                    .data.slice(0, 3);
                const [own] = rgb.splice(channel, 1);
                return own > 1.5 * Math.max(...rgb);
            }, channel),
        async download() {
            const [file] = await Promise.all([page.waitForEvent('download'), press('Download')]);
            return readFileSync(await file.path(), 'utf8');
        },
        async share() {
            await press('Share');
            await page.locator('#link').waitFor();
            const link = await page.inputValue('#link');
            await page.keyboard.press('Escape');
            return link;
        },
    };
}

test('the playground', async (t) => {
    const address = `${await serve(t, checkout)}/build-playground/`;
    await withPage(address, async (page) => {
        const { sees, press, clock, click, point, pick, runFor, write, showsColour, download, share } = driver(page);
        const visit = async (fragment) => {
            await page.goto('about:blank');
            await page.goto(address + fragment);
            // Until a frame has been drawn, no cell is under the pointer.
            await sees('#clock', /\d/);
        };
        const openPond = async (text = POND) => {
            await visit(fragmentOf(text));
            await sees('#status', 'Edits apply');
        };

        await t.test('starts with a fire, and pauses, steps and restarts', async () => {
            await sees('#log', /catch(es)? fire/);
            await runFor(0);
            await sees('#clock', /^0.00s$/);
            await press('Step');
            await sees('#clock', /^0.25s$/);
        });

        await t.test('fits a narrow screen', async () => {
            await page.setViewportSize({ width: 360, height: 740 });
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
            await page.setViewportSize({ width: 1280, height: 720 });
        });

        await t.test('every example loads', async () => {
            const names = await page.locator('[label=Examples] option').allTextContents();
            assert.ok(['Generated dungeon', 'Acid leak', 'Vault'].every((name) => names.includes(name)));
            for (const name of names) {
                await pick(name);
                assert.deepEqual([name, await page.locator('#problems li').allTextContents()], [name, []]);
            }
        });

        await t.test('an edit to the rules changes the running world, and one to the map restarts it', async () => {
            await openPond();
            await showsColour(2);
            await press('Step');
            await sees('#pause', 'Play');
            const before = await clock();
            const edited = POND.replace('#2040ff', '#ff2010').replace('damage: 7', 'damage: 13');
            await write(edited);
            await showsColour(0);
            assert.equal(await clock(), before);
            await write(edited.replace('.....', '..#..'));
            await sees('#clock', /^0.00s$/);
            await point(2, 0);
            await sees('#hint', '[2, 0] wall');
            await press('Play');
            await write(edited);
            await sees('.cm-content', /map: \| *\.{5}/);
            await press('Restart');
            await press('Zap');
            await click(4, 0);
            await sees('#log', /dummy.* 13 /i);
        });

        await t.test('an error is marked in place, and the world runs on', async () => {
            await openPond();
            await write(POND.replace('flows', 'flwos'));
            await sees('#problems', /Line 2: .*'flwos'.*'flows'/);
            assert.equal(await page.textContent('.cm-lintRange-error'), 'flwos');
            await page.waitForFunction(
                (then) => parseFloat(document.querySelector('#clock').textContent) > then,
                await clock(),
            );
            await showsColour(2);
            await write(POND);
            await page.locator('.cm-lintRange-error').waitFor({ state: 'detached' });
        });

        await t.test('keys and names are completed', async () => {
            await openPond();
            await write('');
            await page.keyboard.press('Delete');
            await page.keyboard.type('prefabs:\nslime: # new\nmateri');
            await sees('.cm-tooltip-autocomplete', 'material');
            await page.keyboard.type('al: in');
            await sees('.cm-tooltip-autocomplete', 'ink');
        });

        await t.test('edits outlast a reload, another example and a link', async () => {
            await openPond();
            const edited = `${POND}# mine, with a mistake\nspels: {}\n`;
            await write(edited);
            const key = await page.inputValue('#scenes');
            await page.reload();
            await sees('#problems', 'spels');
            assert.equal(await download(), edited);
            await page.selectOption('#scenes', 'Teapot');
            await openPond();
            await page.selectOption('#scenes', key);
            assert.equal(await download(), edited);
        });

        await t.test('a link carries the text, and what was painted', async () => {
            await openPond();
            const edited = `${POND.replace('#2040ff', '#10ff20')}# Ærø 火\n`;
            await write(edited);
            await sees('#status', 'Applied to');
            await withPage(await share(), async (other) => {
                await driver(other).showsColour(1);
                assert.equal(await driver(other).download(), edited);
            });
            await press('wall');
            await click(0, 3);
            await visit(new URL(await share()).hash);
            await sees('#status', 'Edits apply');
            await point(0, 3);
            await sees('#hint', '[0, 3] wall');
            assert.equal(await page.locator('option', { hasText: '(painted)' }).count(), 1);
        });

        await t.test('the world becomes text that loads and keeps its comments, and undo goes back', async () => {
            for (const name of ['Generated dungeon', 'Burning meadow']) {
                await pick(name);
                await runFor(6);
                const before = await download();
                await press('World to text');
                await sees('#status', 'Restarted with');
                assert.equal((await download()).split('\n')[0], before.split('\n')[0]);
                await page.focus('.cm-content');
                await page.keyboard.press('ControlOrMeta+z');
                assert.equal(await download(), before);
            }
        });

        await t.test('a damaged or huge link says so, and the page still works', async () => {
            for (const [fragment, message] of [
                [fragmentOf(POND).slice(0, -9), 'damaged'],
                ['#scene=%%%', 'damaged'],
                [fragmentOf('#'.repeat(20e6)), 'too large'],
                [`#scene=${'A'.repeat(200e3)}`, 'too large'],
            ]) {
                await visit(fragment);
                await sees('#notice', message);
                await sees('#status', 'Edits apply');
            }
        });

        await t.test('text that nests too deep for the highlighter is shown plain, and refused', async () => {
            const coloured = page.locator('.cm-line span[class^=ͼ]');
            for (const text of ['['.repeat(50e3), '- '.repeat(25e3)].map((deep) => `a: b\nc:\n ${deep}`)) {
                for (const show of [() => visit(fragmentOf(text)), () => write(text)]) {
                    await show();
                    await sees('#problems', 'more than 64 deep');
                    assert.equal(await coloured.count(), 0);
                    await write(POND);
                    await sees('#status', /Restarted|Applied/);
                    await coloured.first().waitFor();
                }
            }
            await write(`scenario:\n  legend: { "[": grass }\n  map: |\n${`    ${'['.repeat(40)}\n`.repeat(10)}`);
            await sees('.cm-line span[class^=ͼ]', '"["');
        });

        await t.test('arrow keys walk with no click on the map, but not from the text', async () => {
            await openPond();
            await press('look');
            await page.keyboard.press('ArrowDown');
            await point(0, 1);
            await sees('#hint', '[0, 1] mage');
            await page.click('.cm-content');
            await page.keyboard.press('ArrowDown');
            for (let i = 0; i < 3; i++) {
                await press('Step');
            }
            await click(0, 1);
            await sees('#facts', 'mage');
        });

        await t.test('says when the game is won or lost', async () => {
            await openPond(`${POND}  goal: { when: { dummy.health: { max: 49 } }, say: <b id=bad>Ouch</b> }\n`);
            for (const button of ['Play again', 'Keep watching']) {
                await press('Zap');
                assert.equal(await page.isVisible('#ending'), false);
                await click(4, 0);
                await sees('#ending', /You have won\s*<b id=bad>Ouch/);
                await press(button);
            }
            await press('Step');
            await sees('#pause', 'Play');
            assert.equal(await page.isVisible('#ending'), false);
            await openPond(
                `${POND.replace('spellbook', 'health: 5, spellbook')}  steps: [cast: { by: mage, spell: Zap, target: mage }]\n`,
            );
            await sees('#ending', /You have died.*Zap/s);
        });

        await t.test('markup in a name shows as text', async () => {
            const markup = '<img src=x id=bad>';
            const named = POND.replaceAll(/\b(ink|Zap|dummy)\b/g, `"${markup}$1"`);
            await openPond(named);
            await sees('#brushes', `${markup}ink`);
            await press(`${markup}Zap`);
            await click(4, 0);
            await sees('#log', `${markup}dummy`);
            await press('look');
            await point(4, 0);
            await sees('#hint', `[4, 0] ${markup}dummy`);
            await click(4, 0);
            await sees('#facts', `${markup}dummy`);
            await write(named.replace('flows', `"${markup}"`));
            await sees('#problems', markup);
            await page.hover('.cm-lint-marker');
            await sees('.cm-tooltip-lint', markup);
            assert.equal(await page.locator('#bad').count(), 0);
        });
    });
});
