import { cellOf } from '../arguments.js';
import { AthanorError, describe, refuse, uint32 } from '../errors.js';
import { readEvent, type WorldEvent } from '../events.js';
import * as abi from '../generated/abi.js';
import type { Cell, ComponentName, Entity } from '../types.js';
import { Creatures } from './creatures.js';

export interface Chain {
    /** The event, then its cause, then the cause of that. */
    events: WorldEvent[];
    /** The id at which it is cut off, since the history does not hold that; 0 if it is whole. */
    forgotten: number;
}

/** `unclamped` is the base and every `add`, times every `multiply`. `value` is that, kept from `min` to `max`. */
export interface Breakdown extends Omit<abi.Breakdown, 'count'> {
    contributions: (Omit<abi.Contribution, 'status'> & { status: string })[];
}

function idOf(event: WorldEvent | number): number {
    const id = typeof event === 'number' ? event : ((event as WorldEvent | undefined)?.id ?? NaN);
    return Number.isInteger(id) && id >= 0 ? id : refuse(`expected an event or its id, not ${describe(event)}`);
}

export class History<C> extends Creatures<C> {
    /** @internal A copy of the world has the same. */
    keepsHistory = false;

    /** Keeps up to `limit` events for `why` and `recall`; 0, as at first, keeps none. */
    keepHistory(limit: number): void {
        this.check(this.c.ath_keep_history(this.address, uint32(limit)));
        this.keepsHistory = limit > 0;
    }

    get historyCount(): number {
        return this.c.ath_count_history(this.address);
    }

    /** The event of that id, if the history holds it. */
    recall(event: number): WorldEvent | undefined {
        const at = this.c.ath_recall(this.#remembering(), idOf(event));
        return at ? readEvent(this.catalog, at) : undefined;
    }

    /** What led to the event, or to the one of that id. */
    why(event: WorldEvent | number): Chain {
        const id = idOf(event);
        const { runtime, catalog } = this;
        let forgotten = 0;
        const layout = { size: abi.Event.size, read: (_: unknown, at: number) => readEvent(catalog, at) };
        const events = runtime.receiveAll(layout, (found, capacity) => {
            const chain = runtime.receive(abi.Chain, (result) =>
                this.c.ath_trace(this.#remembering(), id, found, capacity, result),
            );
            forgotten = chain.forgotten;
            return chain.count;
        });
        return { events, forgotten };
    }

    /** The id of its `died` event, or else its `destroyed`, or 0. It needs a history. */
    causeOfDeath(entity: Entity): number {
        return this.c.ath_cause_of_death(this.#remembering(), entity);
    }

    /** The id of the `ignited` event of a fire that is burning, or 0. */
    causeOfFire(entity: Entity): number {
        return this.c.ath_cause_of_fire(this.address, entity);
    }

    causeOfCellFire(cell: Cell): number {
        const { x, y } = cellOf(cell);
        return this.c.ath_cause_of_cell_fire(this.address, x, y);
    }

    /** The id of the first `statusApplied` event of its oldest instance, or 0. */
    causeOfStatus(entity: Entity, status: string): number {
        return this.c.ath_cause_of_status(this.address, entity, this.catalog.id('status', status));
    }

    explainAttribute(entity: Entity, attribute: string): Breakdown {
        return this.#explain(this.c.ath_explain_attribute, entity, this.catalog.id('attribute', attribute));
    }

    explainMaximum(entity: Entity, pool: ComponentName<C>): Breakdown {
        return this.#explain(this.c.ath_explain_maximum, entity, this.catalog.id('component', pool));
    }

    // With no history, every answer would be that nothing happened.
    #remembering(): number {
        const { address } = this;
        if (!this.keepsHistory) {
            throw new AthanorError('state', 'this world keeps no history; call keepHistory() before things happen');
        }
        return address;
    }

    #explain(explain: abi.Exports['ath_explain_attribute'], entity: Entity, id: number): Breakdown {
        const { runtime, catalog } = this;
        const ask = (found: number, capacity: number): abi.Breakdown =>
            runtime.receive(abi.Breakdown, (result) => explain(this.address, entity, id, found, capacity, result));
        const { base, unclamped, min, max, value } = ask(0, 0);
        const contributions = runtime
            .receiveAll(abi.Contribution, (found, capacity) => ask(found, capacity).count)
            .map((each) => ({ ...each, status: catalog.name('status', each.status) ?? '' }));
        return { base, unclamped, min, max, value, contributions };
    }
}
