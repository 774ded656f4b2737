// Runs in Node, and bundled in Chromium.
import { createContent } from 'athanor';
import { parse } from 'athanor/text';

import { registerScenarios, Run, startApps } from '../dist/apps/index.js';

/** The last hash of each scenario. `files` maps paths to their text. */
export async function hashesOf({ scenarios, files }) {
    const runtime = await startApps();
    const hashes = {};
    for (const path of scenarios) {
        const content = await createContent({ runtime });
        registerScenarios(content);
        content.load(parse(files[path], path, (included) => files[included]));
        const run = new Run(content, {
            onFailure(message) {
                throw new Error(message);
            },
        });
        while (run.continue());
        hashes[path] = run.world.hash();
        run.world.dispose();
        content.dispose();
    }
    return hashes;
}

globalThis.hashesOf = hashesOf;
