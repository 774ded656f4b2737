import { cellOf } from '../arguments.js';
import * as abi from '../generated/abi.js';
import { amountLayout } from '../memory.js';
import type { Cell, Entity } from '../types.js';
import type { Region } from './space.js';
import { Vitals } from './vitals.js';

/** The bits in `cellStates`. It is a cell's fluid that burns: a burning entity has `onFire`. */
export const CellState = {
    solid: abi.ATH_CELL_SOLID,
    burning: abi.ATH_CELL_BURNING,
    clouded: abi.ATH_CELL_CLOUDED,
} as const;

type ReadCells = (x: number, y: number, width: number, height: number, cells: number) => number;

export class Matter<C> extends Vitals<C> {
    /** A liquid that does not fit in the cell goes to the nearest open ones. */
    pour(fluid: string, volume: number, cell: Cell): void {
        const { x, y } = cellOf(cell);
        this.check(this.c.ath_pour_fluid(this.address, this.#fluid(fluid), volume, x, y));
    }

    /** Takes up to `volume` out of the cell, and returns how much that was. */
    drain(fluid: string, volume: number, cell: Cell): number {
        const { x, y } = cellOf(cell);
        return this.#amount((taken) => this.c.ath_drain_fluid(this.address, this.#fluid(fluid), volume, x, y, taken));
    }

    depth(fluid: string, cell: Cell): number {
        const { x, y } = cellOf(cell);
        return this.c.ath_fluid_depth(this.address, this.#fluid(fluid), x, y);
    }

    /** Each cell's depth, in thousandths. */
    depths(fluid: string, region: Region<Uint16Array> = {}): Uint16Array {
        return this.#cells(region, (...cells) => this.c.ath_read_fluid(this.address, this.#fluid(fluid), ...cells));
    }

    /** The height of each cell's floor, in thousandths. */
    floors(region: Region<Uint16Array> = {}): Uint16Array {
        return this.#cells(region, (...cells) => this.c.ath_read_floors(this.address, ...cells));
    }

    /** Each cell's `CellState` bits: walls, fire and clouds. */
    cellStates(region: Region<Uint16Array> = {}): Uint16Array {
        return this.#cells(region, (...cells) => this.c.ath_read_cells(this.address, ...cells));
    }

    /** The liquid that lies uppermost. */
    topFluid(cell: Cell): string | null {
        const { x, y } = cellOf(cell);
        return this.catalog.name('material', this.c.ath_top_fluid(this.address, x, y));
    }

    thickestGas(cell: Cell): string | null {
        const { x, y } = cellOf(cell);
        return this.catalog.name('material', this.c.ath_thickest_gas(this.address, x, y));
    }

    /** Where a fluid's volume came from and went. */
    ledger(fluid: string): abi.Ledger {
        return this.runtime.receive(abi.Ledger, (result) =>
            this.c.ath_get_ledger(this.address, this.#fluid(fluid), result),
        );
    }

    /** 0 when all fluid is at rest. */
    get awakeChunks(): number {
        return this.c.ath_count_awake_chunks(this.address);
    }

    /** Adds what fits in the entity's container, and returns how much that was. */
    fill(entity: Entity, fluid: string, volume: number): number {
        return this.#amount((added) =>
            this.c.ath_fill_container(this.address, entity, this.#fluid(fluid), volume, added),
        );
    }

    /** Takes up to `volume` out of its container, and returns how much that was. */
    empty(entity: Entity, fluid: string, volume: number): number {
        return this.#amount((taken) =>
            this.c.ath_empty_container(this.address, entity, this.#fluid(fluid), volume, taken),
        );
    }

    /** How much of a fluid, or of all fluids, is in its container. */
    contained(entity: Entity, fluid?: string): number {
        return this.c.ath_contained(this.address, entity, this.catalog.optionalId('material', fluid));
    }

    /** Whether what is in the cell now would hurt the entity, or set it alight. */
    cellHarms(entity: Entity, cell: Cell): boolean {
        const { x, y } = cellOf(cell);
        return this.c.ath_cell_harms(this.address, entity, x, y) !== 0;
    }

    /** Lights what is flammable without a roll, and leaves the rest alone. */
    ignite(entity: Entity, blame: Entity = 0): void {
        this.check(this.c.ath_ignite(this.address, entity, blame));
    }

    /** Lights the cell's fluid and everything flammable in it. */
    igniteCell(cell: Cell, blame: Entity = 0): void {
        const { x, y } = cellOf(cell);
        this.check(this.c.ath_ignite_cell(this.address, x, y, blame));
    }

    /** Whether the cell's fluid burns. */
    isCellBurning(cell: Cell): boolean {
        const { x, y } = cellOf(cell);
        return this.c.ath_is_cell_burning(this.address, x, y) !== 0;
    }

    #fluid(name: string): number {
        return this.catalog.id('material', name);
    }

    #amount(call: (result: number) => number): number {
        return this.runtime.receive(amountLayout, (result) => this.check(call(result)));
    }

    #cells(region: Region<Uint16Array>, read: ReadCells): Uint16Array {
        const { x, y, width, height } = this.windowOf(region);
        return this.runtime.receiveNumbers(Uint16Array, width * height, region.into, (cells) =>
            this.check(read(x, y, width, height, cells)),
        );
    }
}
