// The baseline on typed arrays. It skips dry edges, lists what burns, and draws the gap to the next tuft that grows.
/* eslint-disable @typescript-eslint/no-non-null-assertion -- a check of each index would slow the baseline */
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

const [NONE, YOUNG, MATURE, BURNT] = [0, 1, 2, 3];
const RATES = Int32Array.from(FLUIDS, ({ rate }) => fractionOf(rate));
const RESIDUES = Int32Array.from(FLUIDS, ({ residue }) => residue);
const GAP_SCALE = 1 / Math.log(1 - GROWTH_CHANCE);

export class Arrays implements Side {
    readonly #side: number;
    readonly #isSolid: Uint8Array;
    // Four depths for each cell, side by side. As words, a cell's four are tested at once.
    readonly #depths: Uint16Array;
    readonly #before: Uint16Array;
    readonly #words: Int32Array;
    readonly #stages: Uint8Array;
    readonly #fuel: Uint8Array;
    readonly #isBurning: Uint8Array;
    readonly #fires: Int32Array;
    readonly #burntOut: Int32Array;
    #fireCount = 0;
    readonly #chance = new Chance();
    #ignitions = 0;

    constructor({ side, isSolid, hasGrass, depths }: Meadow) {
        const cells = side * side;
        this.#side = side;
        this.#isSolid = isSolid;
        this.#depths = Uint16Array.from({ length: 4 * cells }, (_, at) => depths[at & 3]![at >> 2]!);
        this.#before = new Uint16Array(4 * cells);
        this.#words = new Int32Array(this.#before.buffer);
        this.#stages = hasGrass.map((grass) => (grass ? YOUNG : NONE));
        this.#fuel = hasGrass.map((grass) => grass * FUEL);
        this.#isBurning = new Uint8Array(cells);
        this.#fires = new Int32Array(cells);
        this.#burntOut = new Int32Array(cells);
    }

    strike(cell: number): void {
        if (this.#fuel[cell] && !this.#isBurning[cell]) {
            this.#light(cell);
        }
    }

    turn(): void {
        this.#flow();
        this.#quench();
        const burners = this.#fireCount;
        this.#spread(burners);
        const burntOut = this.#burn(burners);
        this.#grow();
        for (let nth = 0; nth < burntOut; nth++) {
            this.#stages[this.#burntOut[nth]!] = BURNT;
            this.#fuel[this.#burntOut[nth]!] = 0;
        }
    }

    census(): Census {
        const count = (stage: number): number => this.#stages.filter((each) => each === stage).length;
        return {
            counts: { young: count(YOUNG), mature: count(MATURE), burnt: count(BURNT), ignitions: this.#ignitions },
            depths: FLUIDS.map((_, k) => this.#depths.filter((_depth, at) => (at & 3) === k)),
        };
    }

    #flow(): void {
        const side = this.#side;
        const words = this.#words;
        const isSolid = this.#isSolid;
        this.#before.set(this.#depths);
        for (let cell = side, end = side * side - side; cell < end; cell++) {
            const wet = words[2 * cell]! | words[2 * cell + 1]!;
            if (wet | words[2 * cell + 2]! | words[2 * cell + 3]! && !(isSolid[cell]! | isSolid[cell + 1]!)) {
                this.#cross(4 * cell, 4 * (cell + 1));
            }
            const below = cell + side;
            if (wet | words[2 * below]! | words[2 * below + 1]! && !(isSolid[cell]! | isSolid[below]!)) {
                this.#cross(4 * cell, 4 * below);
            }
        }
    }

    #cross(a: number, b: number): void {
        const from = this.#before;
        const to = this.#depths;
        let roomA = Math.max(CEILING - from[a]! - from[a + 1]! - from[a + 2]! - from[a + 3]!, 0) >> 2;
        let roomB = Math.max(CEILING - from[b]! - from[b + 1]! - from[b + 2]! - from[b + 3]!, 0) >> 2;
        let rise = 0;
        for (let k = 0; k < 4; k++) {
            rise += from[a + k]! - from[b + k]!;
            const spare = from[(rise > 0 ? a : b) + k]! - RESIDUES[k]!;
            if (spare < 4) {
                continue;
            }
            let moved = Math.min((Math.abs(rise) * RATES[k]!) >> 16, spare >> 2, rise > 0 ? roomB : roomA);
            if (rise > 0) {
                roomB -= moved;
            } else {
                roomA -= moved;
                moved = -moved;
            }
            to[a + k]! -= moved;
            to[b + k]! += moved;
        }
    }

    #isQuenched(cell: number): boolean {
        return this.#depths[4 * cell + 1]! >= QUENCHING_DEPTH || this.#depths[4 * cell + 2]! >= QUENCHING_DEPTH;
    }

    #quench(): void {
        let kept = 0;
        for (let nth = 0; nth < this.#fireCount; nth++) {
            const cell = this.#fires[nth]!;
            if (this.#isQuenched(cell)) {
                this.#isBurning[cell] = 0;
            } else {
                this.#fires[kept++] = cell;
            }
        }
        this.#fireCount = kept;
    }

    #spread(burners: number): void {
        for (let nth = 0; nth < burners; nth++) {
            this.#tryAround(this.#fires[nth]!);
        }
        const depths = this.#depths;
        for (let at = 0; at < depths.length; at += 4) {
            if (depths[at]) {
                this.#tryAround(at >> 2);
            }
        }
    }

    #tryAround(cell: number): void {
        this.#try(cell - this.#side);
        this.#try(cell - 1);
        this.#try(cell);
        this.#try(cell + 1);
        this.#try(cell + this.#side);
    }

    #try(cell: number): void {
        if (
            this.#fuel[cell] &&
            !this.#isBurning[cell] &&
            !this.#isQuenched(cell) &&
            this.#chance.next() < IGNITION_CHANCE
        ) {
            this.#light(cell);
        }
    }

    #light(cell: number): void {
        this.#isBurning[cell] = 1;
        this.#fires[this.#fireCount++] = cell;
        this.#ignitions++;
    }

    #burn(burners: number): number {
        let kept = 0;
        let burntOut = 0;
        for (let nth = 0; nth < this.#fireCount; nth++) {
            const cell = this.#fires[nth]!;
            if (nth < burners && --this.#fuel[cell]! === 0) {
                this.#isBurning[cell] = 0;
                this.#burntOut[burntOut++] = cell;
            } else {
                this.#fires[kept++] = cell;
            }
        }
        this.#fireCount = kept;
        return burntOut;
    }

    #grow(): void {
        const stages = this.#stages;
        for (let cell = -1; (cell += 1 + Math.floor(Math.log(1 - this.#chance.next()) * GAP_SCALE)) < stages.length;) {
            if (stages[cell] === YOUNG || stages[cell] === BURNT) {
                stages[cell] = stages[cell] === YOUNG ? MATURE : YOUNG;
                this.#fuel[cell] = this.#isBurning[cell] ? this.#fuel[cell]! : FUEL;
            }
        }
    }
}
