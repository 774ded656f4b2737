// Chromium, and a server of plain files for it.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';

import { chromium } from 'playwright-core';

// Only a test that fails waits so long. A busy machine may take minutes over what takes seconds.
const PATIENCE_MS = 120000;
const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Serves a folder until the test ends, and returns its address. */
export async function serve(test, folder) {
    const server = createServer((request, response) => {
        const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
        readFile(join(folder, path)).then(
            (body) =>
                response
                    .writeHead(200, { 'content-type': types[extname(path)] ?? 'application/octet-stream' })
                    .end(body),
            () => response.writeHead(404).end(),
        );
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    test.after(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
}

/** Runs `work` on a page, and fails if the page throws. CHROMIUM in the environment names another browser. */
export async function withPage(address, work) {
    const executablePath =
        process.env.CHROMIUM ??
        process.env.PATH.split(delimiter)
            .map((folder) => join(folder, 'chromium'))
            .find(existsSync);
    const browser = await chromium.launch({
        executablePath,
        args: ['--disable-gpu', '--disable-quic'],
        timeout: PATIENCE_MS,
    });
    const errors = [];
    try {
        const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
        page.setDefaultTimeout(PATIENCE_MS);
        page.on('pageerror', (error) => errors.push(error.message));
        await page.goto(address);
        return await work(page);
    } finally {
        await browser.close();
        assert.deepEqual(errors, []);
    }
}

/** Plays a few turns of the example. SCREENSHOT in the environment names a file for a picture of it. */
export function playRoguelike(address) {
    return withPage(`${address}/?seed=3`, async (page) => {
        await page.getByText('Depth 1, turn 0').waitFor();
        for (const key of 'fsssaaaaaaaaaaaatsdss') {
            await page.keyboard.press(key);
        }
        assert.match(await page.locator('#log').innerText(), /Fireball hurts the rat/);
        assert.ok((await page.locator('#oil').evaluate((bar) => bar.value)) < 1);
        await page.screenshot({ path: process.env.SCREENSHOT });
    });
}
