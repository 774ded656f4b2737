import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';

import { AthanorError, createContent } from 'athanor';

export const checkout = fileURLToPath(new URL('../../../', import.meta.url));

export const components = {
    loot: { gold: { type: 'int', min: 0, max: 999, default: 7 }, cursed: 'bool', owner: 'entity', names: ['string'] },
    sacred: 'tag',
    pace: { type: 'float', default: 1 },
    mana: 'pool',
};

export const basics = {
    prefabs: { dummy: { health: 50 }, mage: { health: 20, qi: 30, spellbook: { private: ['Zap'] } } },
    spells: {
        Zap: { range: 5, cooldown: 2, cost: { qi: 4 }, effects: [{ damage: { quantity: 10, damageType: 'cold' } }] },
    },
};

/** A mage and a dummy, two cells apart. `prepare` adds to the content before it loads. */
export async function arena(options = {}, prepare = () => {}) {
    const content = await createContent({ components });
    content.load(basics, prepare(content) ?? {});
    const world = content.createWorld({ width: 16, height: 8, ...options });
    return { content, world, mage: world.spawn('mage', { x: 1, y: 1 }), dummy: world.spawn('dummy', { x: 3, y: 1 }) };
}

/** Returns the error. */
export function fails(work, code, message) {
    try {
        work();
    } catch (error) {
        assert.ok(error instanceof AthanorError, error);
        assert.match(error.message, message);
        assert.equal(error.code, code);
        return error;
    }
    assert.fail(`nothing was thrown that matches ${message}`);
}
