import { cellOf, optionsOf, placeOf } from '../arguments.js';
import { int32, refuse, uint32 } from '../errors.js';
import { type Passage, passageOf } from '../events.js';
import * as abi from '../generated/abi.js';
import type { Components } from '../generated/types.js';
import { entityLayout } from '../memory.js';
import type { Cell, Entity } from '../types.js';
import { Entities } from './entities.js';

/** A rectangle of cells, read row by row. It is the whole map by default, and may reach beyond it. */
export interface Region<T> {
    x?: number;
    y?: number;
    width?: number;
    height?: number;
    /** An array of that size to fill, in place of a new one. */
    into?: T | undefined;
}

/** The values in a field of view. A cell that is glimpsed stops sight: draw it, but nothing in it. */
export const Visibility = { unseen: abi.ATH_UNSEEN, glimpsed: abi.ATH_GLIMPSED, seen: abi.ATH_SEEN } as const;

export class Space<C> extends Entities<C> {
    /** Of the grid, in cells; both 0 without one. */
    get size(): { width: number; height: number } {
        const { x, y } = this.runtime.receive(abi.Cell, (result) => this.c.ath_grid_size(this.address, result));
        return { width: x, height: y };
    }

    /** It does not ask whether the way is free. */
    move(entity: Entity, to: Cell): void {
        const { x, y } = placeOf(to);
        this.check(this.c.ath_move(this.address, entity, x, y));
    }

    /** Its position, or its holder's. */
    locate(entity: Entity): Components['position'] | undefined {
        const at = this.c.ath_locate(this.address, entity);
        return at ? abi.Position.read(this.runtime, at) : undefined;
    }

    /** The cell that holds a position. */
    cellAt(position: Cell): Cell {
        const { x, y } = placeOf(position);
        if (!Number.isFinite(x + y)) {
            refuse(`a position is two finite numbers, not ${x}, ${y}`);
        }
        return this.runtime.receive(abi.Cell, (result) => this.c.ath_cell_at(this.address, x, y, result));
    }

    /** Undefined when neither the game's hook nor positions can answer. */
    distance(from: Entity, to: Entity): number | undefined {
        const { runtime } = this;
        return runtime.frame(() => {
            const result = runtime.reserve(4);
            return this.checked(this.c.ath_distance(this.address, from, to, result))
                ? runtime.getFloat(result)
                : undefined;
        });
    }

    canSee(from: Entity, to: Entity): boolean {
        return this.checked(this.c.ath_can_see(this.address, from, to)) !== 0;
    }

    entitiesAt(cell: Cell): Entity[] {
        const { x, y } = cellOf(cell);
        return this.runtime.receiveAll(entityLayout, (found, capacity) =>
            this.c.ath_entities_at(this.address, x, y, found, capacity),
        );
    }

    /** Beyond the map is solid. */
    terrain(cell: Cell): { floor: number; solid: boolean } {
        const { x, y } = cellOf(cell);
        return this.runtime.receive(abi.Terrain, (result) => this.c.ath_get_terrain(this.address, x, y, result));
    }

    /** What is not given stays as it is. */
    setTerrain(cell: Cell, terrain: { floor?: number; solid?: boolean }): void {
        const { x, y } = cellOf(cell);
        const { runtime, address } = this;
        const { floor, solid } = optionsOf(terrain, ['floor', 'solid']);
        runtime.frame(() => {
            const changed = runtime.pass(abi.Terrain, { floor, solid }, (old) =>
                this.c.ath_get_terrain(address, x, y, old),
            );
            this.check(this.c.ath_set_terrain(address, x, y, changed));
        });
    }

    passage(cell: Cell): Passage {
        const { x, y } = cellOf(cell);
        return passageOf(this.c.ath_get_passage(this.address, x, y));
    }

    /** A `Visibility` for each cell, as seen from a cell of the grid. */
    fieldOfView(from: Cell, radius: number, region: Region<Uint8Array> = {}): Uint8Array {
        const { runtime } = this;
        const window = this.windowOf(region);
        return runtime.receiveNumbers(Uint8Array, window.width * window.height, region.into, (cells) => {
            const eye = runtime.pass(abi.Cell, cellOf(from));
            this.check(this.c.ath_field_of_view(this.address, eye, radius, runtime.pass(abi.Window, window), cells));
        });
    }

    /** @internal */
    windowOf(region: Region<unknown>): abi.Window {
        const { x = 0, y = 0, width, height } = optionsOf(region, ['x', 'y', 'width', 'height', 'into']);
        const { size } = this;
        return {
            x: int32(x),
            y: int32(y),
            width: uint32(width ?? size.width - x),
            height: uint32(height ?? size.height - y),
        };
    }
}
