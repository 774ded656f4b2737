// The world that every side plays: walls, grass, pools of four fluids, and lightning.

/** Densest first. Depths are in thousandths. None reacts and only the first burns, so no side's depths depend on chance. */
export const FLUIDS = [
    { name: 'magma', rate: 0.02, residue: 1000, density: 3, quenches: false },
    { name: 'gore', rate: 0.15, residue: 500, density: 1.06, quenches: true },
    { name: 'brine', rate: 0.2, residue: 200, density: 1, quenches: true },
    { name: 'tar', rate: 0.12, residue: 700, density: 0.9, quenches: false },
] as const;
export const CEILING = 10000;
export const QUENCHING_DEPTH = 100;

// Those of stock grass.
export const IGNITION_CHANCE = 0.5 / Math.sqrt(0.4);
export const FUEL = 3;
export const GROWTH_CHANCE = 0.01;

export interface Meadow {
    side: number;
    /** The border is solid. */
    isSolid: Uint8Array;
    hasGrass: Uint8Array;
    depths: Uint16Array[];
}

export interface Census {
    depths: Uint16Array[];
    counts: { young: number; mature: number; burnt: number; ignitions: number };
}

export interface Side {
    strike(cell: number): void;
    turn(): void;
    census(): Census;
    dispose?(): void;
}

/** The library holds a rate as a fraction of 65536, rounded up. */
export const fractionOf = (rate: number): number => Math.ceil(Math.fround(rate) * 65536);

/** Whole numbers below the limit that is given. */
export function dice(seed: number): (limit: number) => number {
    return (limit) => {
        seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
        return Math.floor((seed / 2 ** 32) * limit);
    };
}

export function makeMeadow(side: number): Meadow {
    const roll = dice(1);
    const isBorder = (n: number): boolean => n === 0 || n === side - 1;
    const isSolid = Uint8Array.from({ length: side * side }, (_, cell) =>
        Number(isBorder(cell % side) || isBorder(Math.floor(cell / side)) || roll(10) === 0),
    );
    const hasGrass = isSolid.map((solid) => Number(!solid && roll(10) < 8));
    const depths = FLUIDS.map(() => new Uint16Array(side * side));
    const poolsOfEach = Math.ceil((side * side) / 8192);
    for (const plane of depths) {
        for (let pool = 0; pool < poolsOfEach; pool++) {
            const corner = roll(side - 16) * side + roll(side - 16);
            for (let nth = 0; nth < 16 * 16; nth++) {
                const cell = corner + (nth >> 4) * side + (nth & 15);
                plane[cell] = isSolid[cell] ? 0 : CEILING / FLUIDS.length;
            }
        }
    }
    return { side, isSolid, hasGrass, depths };
}

/** Stands in for Math.random() in the baselines, so that a row's check gives the same answer each time. */
export class Chance {
    readonly #state = Int32Array.of(88675123);

    next(): number {
        let bits = this.#state[0] ?? 0;
        bits ^= bits << 13;
        bits ^= bits >>> 17;
        bits ^= bits << 5;
        this.#state[0] = bits;
        return (bits >>> 0) / 2 ** 32;
    }
}
