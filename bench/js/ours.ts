import { type Content, createContent, type World } from 'athanor';

import { type Census, FLUIDS, type Meadow, type Side } from './meadow.js';

export async function meadowContent(): Promise<Content> {
    const content = await createContent();
    const materials = FLUIDS.map(({ name, rate, residue, density, quenches }) => {
        const flows = { rate, residue: residue / 1000, density };
        return [name, name === 'magma' ? { flows, burns: { always: true } } : { flows, quenches, wets: 0 }] as const;
    });
    content.load({ materials: Object.fromEntries(materials) });
    return content;
}

export class Ours implements Side {
    readonly #world: World;
    #ignitions = 0;

    constructor(
        content: Content,
        readonly meadow: Meadow,
    ) {
        const { side, isSolid, hasGrass, depths } = meadow;
        const world = (this.#world = content.createWorld({ width: side, height: side }));
        isSolid.forEach((solid, cell) => {
            const [x, y] = [cell % side, Math.floor(cell / side)];
            if (solid) {
                world.setTerrain({ x, y }, { solid: true });
                return;
            }
            if (hasGrass[cell]) {
                world.spawn('grass', { x, y });
            }
            FLUIDS.forEach(({ name }, k) => world.pour(name, (depths[k]?.[cell] ?? 0) / 1000, { x, y }));
        });
        world.advance(0);
    }

    strike(cell: number): void {
        this.#world.igniteCell({ x: cell % this.meadow.side, y: Math.floor(cell / this.meadow.side) });
    }

    turn(): void {
        this.#world.tick();
        this.#ignitions += this.#world.events('ignited').length;
    }

    census(): Census {
        const counts = { young: 0, mature: 0, burnt: 0, ignitions: this.#ignitions };
        for (const [, { current }] of this.#world.query('mutable')) {
            counts[current as keyof typeof counts]++;
        }
        return { counts, depths: FLUIDS.map(({ name }) => this.#world.depths(name)) };
    }

    dispose(): void {
        this.#world.dispose();
    }
}
