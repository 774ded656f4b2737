// Usage: turn.js miniplex|arrays [--quick] [--ours-only]
// Prints the milliseconds that a turn takes for Athanor and for the baseline, once it has checked that they agree.
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';

import { Arrays } from './arrays.js';
import { Entities } from './entities.js';
import { type Census, dice, makeMeadow, type Side } from './meadow.js';
import { meadowContent, Ours } from './ours.js';

const { values, positionals } = parseArgs({
    options: { quick: { type: 'boolean' }, 'ours-only': { type: 'boolean' } },
    allowPositionals: true,
});
const Baseline = { miniplex: Entities, arrays: Arrays }[positionals[0] ?? ''];
assert.ok(Baseline, 'name a baseline: miniplex or arrays');

const TURNS_BETWEEN_CHECKS = 50;
const CHECKS = 4;
const STRIKES_A_TURN = 4;
const meadow = makeMeadow(values.quick ? 128 : 256);
const content = await meadowContent();

function play(side: Side): { milliseconds: number; history: Census[] } {
    const roll = dice(2);
    const history: Census[] = [];
    let milliseconds = 0;
    while (history.length < CHECKS) {
        const start = performance.now();
        for (let turn = 0; turn < TURNS_BETWEEN_CHECKS; turn++) {
            for (let strike = 0; strike < STRIKES_A_TURN; strike++) {
                side.strike(roll(meadow.isSolid.length));
            }
            side.turn();
        }
        milliseconds += performance.now() - start;
        history.push(side.census());
    }
    side.dispose?.();
    return { milliseconds: milliseconds / (CHECKS * TURNS_BETWEEN_CHECKS), history };
}

// The sides roll different dice. From seed to seed, a count has a deviation of up to three times the side.
function checkAlike(ours: Census[], theirs: Census[]): void {
    ours.forEach(({ depths, counts }, nth) => {
        const when = `after ${(nth + 1) * TURNS_BETWEEN_CHECKS} turns`;
        const isSame = depths.every((plane, k) =>
            plane.every((depth, cell) => depth === theirs[nth]?.depths[k]?.[cell]),
        );
        assert.ok(isSame, `the sides differ in depths ${when}`);
        for (const [name, other] of Object.entries(theirs[nth]?.counts ?? {})) {
            const own = counts[name as keyof typeof counts];
            assert.ok(Math.abs(own - other) <= 10 * meadow.side, `${name} is ${own} against ${other} ${when}`);
        }
    });
}

const times: [number[], number[]] = [[], []];
for (let round = 0; round < (values.quick ? 1 : 5); round++) {
    const ours = play(new Ours(content, meadow));
    times[0].push(ours.milliseconds);
    assert.ok((ours.history.at(-1)?.counts.ignitions ?? 0) > meadow.isSolid.length / 2, 'the meadow did not burn');
    if (!values['ours-only']) {
        const theirs = play(new Baseline(meadow));
        times[1].push(theirs.milliseconds);
        checkAlike(ours.history, theirs.history);
    }
}
// The lower quartile, as in the other rows. That also leaves out the round in which V8 warms up.
console.log(...times.flatMap((side) => side.sort((a, b) => a - b)[side.length >> 2] ?? []));
