// The baseline on miniplex: an entity for each open cell and for each tuft. Cells are linked to their neighbours,
// queries are kept, dry edges are skipped, and only tufts that have a next stage roll.
import { type With, World } from 'miniplex';

import {
    CEILING,
    type Census,
    Chance,
    FLUIDS,
    fractionOf,
    FUEL,
    GROWTH_CHANCE,
    IGNITION_CHANCE,
    type Meadow,
    QUENCHING_DEPTH,
    type Side,
} from './meadow.js';

type Stage = 'young' | 'mature' | 'burnt';

interface Layer {
    rate: number;
    residue: number;
    quenches: boolean;
    depth: number;
    before: number;
}

interface Entity {
    fluids?: { layers: Layer[]; total: number };
    /** `ahead` is east and south, so each edge is crossed once. `reach` is the cell itself and the four beside it. */
    links?: { ahead: Cell[]; reach: Cell[]; tuft: Tuft | undefined };
    home?: Cell;
    mutable?: { current: Stage };
    appearance?: { char: string; tint: string };
    growing?: true;
    flammable?: { fuel: number };
    onFire?: true;
}

type Cell = With<Entity, 'fluids' | 'links'>;
type Tuft = With<Entity, 'home' | 'mutable'>;

const LOOKS = {
    young: { char: ',', tint: 'green' },
    mature: { char: '"', tint: 'green' },
    burnt: { char: ',', tint: 'grey' },
};

function cross(a: Cell['fluids'], b: Cell['fluids']): void {
    let roomA = Math.max(CEILING - a.total, 0) >> 2;
    let roomB = Math.max(CEILING - b.total, 0) >> 2;
    let rise = 0;
    for (let k = 0; k < FLUIDS.length; k++) {
        const here = a.layers[k] as Layer;
        const there = b.layers[k] as Layer;
        rise += here.before - there.before;
        const spare = Math.max((rise > 0 ? here : there).before - here.residue, 0) >> 2;
        const moved = Math.min((Math.abs(rise) * here.rate) >> 16, spare, rise > 0 ? roomB : roomA);
        roomA -= rise > 0 ? 0 : moved;
        roomB -= rise > 0 ? moved : 0;
        here.depth -= rise > 0 ? moved : -moved;
        there.depth += rise > 0 ? moved : -moved;
    }
}

const isQuenching = ({ quenches, depth }: Layer): boolean => quenches && depth >= QUENCHING_DEPTH;

export class Entities implements Side {
    readonly #world = new World<Entity>();
    readonly #cells = this.#world.with('fluids', 'links').connect();
    readonly #fires = this.#world.with('onFire', 'flammable', 'home', 'mutable').connect();
    readonly #growing = this.#world.with('growing', 'home', 'mutable').connect();
    readonly #grid: (Cell | undefined)[];
    readonly #chance = new Chance();
    #ignitions = 0;

    constructor({ side, isSolid, hasGrass, depths }: Meadow) {
        this.#grid = Array.from(isSolid, (solid, cell) => {
            const layers = FLUIDS.map(({ rate, residue, quenches }, k) => ({
                rate: fractionOf(rate),
                residue,
                quenches,
                depth: depths[k]?.[cell] ?? 0,
                before: 0,
            }));
            return solid
                ? undefined
                : this.#world.add<Cell>({
                      fluids: { layers, total: 0 },
                      links: { ahead: [], reach: [], tuft: undefined },
                  });
        });
        this.#grid.forEach((home, cell) => {
            const at = (...steps: number[]): Cell[] => steps.flatMap((step) => this.#grid[cell + step] ?? []);
            if (home) {
                const tuft = hasGrass[cell]
                    ? this.#world.add<Tuft>({
                          home,
                          mutable: { current: 'young' },
                          appearance: LOOKS.young,
                          growing: true,
                          flammable: { fuel: FUEL },
                      })
                    : undefined;
                home.links = { ahead: at(1, side), reach: at(-side, -1, 0, 1, side), tuft };
            }
        });
    }

    strike(cell: number): void {
        const tuft = this.#grid[cell]?.links.tuft;
        if (tuft?.flammable && !tuft.onFire) {
            this.#light(tuft);
        }
    }

    turn(): void {
        this.#flow();
        for (const tuft of this.#fires) {
            if (tuft.home.fluids.layers.some(isQuenching)) {
                this.#world.removeComponent(tuft, 'onFire');
            }
        }
        const burners = this.#fires.entities.slice();
        for (const { home } of burners) {
            this.#spreadFrom(home);
        }
        for (const cell of this.#cells.entities) {
            if (cell.fluids.layers[0]?.depth) {
                this.#spreadFrom(cell);
            }
        }
        const burntOut = burners.filter((tuft) => --tuft.flammable.fuel === 0);
        for (const tuft of this.#growing.entities.filter(() => this.#chance.next() < GROWTH_CHANCE)) {
            this.#enter(tuft, tuft.mutable.current === 'young' ? 'mature' : 'young');
        }
        for (const tuft of burntOut) {
            this.#world.removeComponent(tuft, 'onFire');
            this.#enter(tuft, 'burnt');
        }
    }

    census(): Census {
        const counts = { young: 0, mature: 0, burnt: 0, ignitions: this.#ignitions };
        for (const { mutable } of this.#world.with('mutable')) {
            counts[mutable.current]++;
        }
        return {
            counts,
            depths: FLUIDS.map((_, k) => Uint16Array.from(this.#grid, (cell) => cell?.fluids.layers[k]?.depth ?? 0)),
        };
    }

    #flow(): void {
        for (const { fluids } of this.#cells.entities) {
            fluids.total = 0;
            for (const layer of fluids.layers) {
                fluids.total += layer.before = layer.depth;
            }
        }
        for (const { fluids, links } of this.#cells.entities) {
            for (const other of links.ahead) {
                if (fluids.total || other.fluids.total) {
                    cross(fluids, other.fluids);
                }
            }
        }
    }

    #spreadFrom(source: Cell): void {
        for (const { links, fluids } of source.links.reach) {
            const { tuft } = links;
            if (
                tuft?.flammable &&
                !tuft.onFire &&
                !fluids.layers.some(isQuenching) &&
                this.#chance.next() < IGNITION_CHANCE
            ) {
                this.#light(tuft);
            }
        }
    }

    #light(tuft: Tuft): void {
        this.#world.addComponent(tuft, 'onFire', true);
        this.#ignitions++;
    }

    #enter(tuft: Tuft, stage: Stage): void {
        tuft.mutable.current = stage;
        tuft.appearance = LOOKS[stage];
        if (stage === 'mature') {
            this.#world.removeComponent(tuft, 'growing');
        } else {
            this.#world.addComponent(tuft, 'growing', true);
        }
        if (stage === 'burnt') {
            this.#world.removeComponent(tuft, 'flammable');
        } else if (!tuft.flammable) {
            this.#world.addComponent(tuft, 'flammable', { fuel: FUEL });
        } else if (!tuft.onFire) {
            tuft.flammable.fuel = FUEL;
        }
    }
}
