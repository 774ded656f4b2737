import { cellOf, optionsOf } from '../arguments.js';
import { int32, wordOf } from '../errors.js';
import * as abi from '../generated/abi.js';
import type { Cell, Entity } from '../types.js';
import type { Region } from './space.js';
import { Spells } from './spells.js';

/** As an extra cost, never. As a distance, out of reach. */
export const NO_WAY = 0xffffffff;

export interface Step {
    ok: boolean;
    result: Exclude<abi.WalkResult, 'error'>;
    /** What blocks or occupies the cell, or 0. */
    obstacle: Entity;
}

/** Who walks, and what entering a cell costs besides the step, which costs 10, or 14 on a diagonal. */
export type PathOptions = Partial<abi.PathDef>;

export interface Path {
    /** Those after the start. */
    cells: Cell[];
    cost: number;
}

export class Creatures<C> extends Spells<C> {
    /** Moves an entity one cell, which takes a creature's turn. `dx` and `dy` are -1, 0 or 1. */
    walk(walker: Entity, dx: number, dy: number): Step {
        return this.#step(this.c.ath_walk, walker, dx, dy);
    }

    /** A dry run. */
    judgeWalk(walker: Entity, dx: number, dy: number): Step {
        return this.#step(this.c.ath_judge_walk, walker, dx, dy);
    }

    /** Whether it is alive, its last action is over, and it is not casting, asleep or helpless. */
    canAct(entity: Entity): boolean {
        return this.c.ath_can_act(this.address, entity) !== 0;
    }

    /** Takes a creature's turn, after a cast or to wait. Does nothing if the turn is taken already. */
    endTurn(creature: Entity): void {
        this.check(this.c.ath_end_turn(this.address, creature));
    }

    /** One step, like `advance`, that ends when the entity may act or is dead or gone, or after `longest` seconds. */
    advanceUntilReady(entity: Entity, longest = 60): void {
        this.check(this.c.ath_advance_until_ready(this.address, entity, longest));
    }

    /** Whether a creature sees the other now, or has seen it or been hurt by it lately. */
    isAwareOf(creature: Entity, other: Entity): boolean {
        return this.checked(this.c.ath_is_aware_of(this.address, creature, other)) !== 0;
    }

    /** A cheapest path, if there is any. What is in its first and last cells is never in the way. */
    findPath(from: Cell, to: Cell, options: PathOptions = {}): Path | undefined {
        const { runtime } = this;
        let cost = NO_WAY;
        const cells = runtime.receiveAll(abi.Cell, (found, capacity) => {
            const ends = [runtime.pass(abi.Cell, cellOf(from)), runtime.pass(abi.Cell, cellOf(to))] as const;
            const def = this.#passDef(options);
            const path = runtime.receive(abi.Path, (result) =>
                this.check(this.c.ath_find_path(this.address, def, ...ends, found, capacity, result)),
            );
            cost = path.cost;
            return path.steps;
        });
        return cost === NO_WAY ? undefined : { cells, cost };
    }

    /** For each cell, the cost from there to the nearest goal, or `NO_WAY`. */
    distanceMap(goals: readonly Cell[], options: PathOptions = {}, region: Region<Uint32Array> = {}): Uint32Array {
        const { runtime } = this;
        const window = this.windowOf(region);
        return runtime.receiveNumbers(Uint32Array, window.width * window.height, region.into, (costs) => {
            const cells = runtime.passAll(abi.Cell, goals.map(cellOf));
            this.check(
                this.c.ath_distance_map(
                    this.address,
                    this.#passDef(options),
                    cells,
                    goals.length,
                    runtime.pass(abi.Window, window),
                    costs,
                ),
            );
        });
    }

    #passDef(options: PathOptions): number {
        const fields = optionsOf(options, ['walker', 'doorCost', 'hazardCost', 'creatureCost', 'maxCost']);
        return this.runtime.pass(abi.PathDef, fields, this.c.ath_default_path_def);
    }

    #step(walk: abi.Exports['ath_walk'], walker: Entity, dx: number, dy: number): Step {
        const { runtime } = this;
        return runtime.frame(() => {
            const obstacle = runtime.reserve(8);
            const result = this.checked(
                wordOf(abi.walkResultNames, walk(this.address, walker, int32(dx), int32(dy), obstacle)),
            );
            if (result === 'error') {
                throw this.lastError(0);
            }
            return { ok: result === 'walked', result, obstacle: runtime.getLong(obstacle) };
        });
    }
}
