import { int32, uint32 } from '../errors.js';
import { readEvent, type WorldEvent } from '../events.js';
import * as abi from '../generated/abi.js';
import type { ComponentName, Entity } from '../types.js';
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

export class History<C> extends Creatures<C> {
    /** Keeps up to `limit` events for `why` and `recall`; 0, as at first, keeps none. */
    keepHistory(limit: number): void {
        this.check(this.c.ath_keep_history(this.address, uint32(limit)));
    }

    get historyCount(): number {
        return this.c.ath_count_history(this.address);
    }

    /** The event of that id, if the history holds it. */
    recall(event: number): WorldEvent | undefined {
        const at = this.c.ath_recall(this.address, event);
        return at ? readEvent(this.catalog, at) : undefined;
    }

    /** What led to the event of that id. */
    why(event: number): Chain {
        const { runtime, catalog } = this;
        let forgotten = 0;
        const layout = { size: abi.Event.size, read: (_: unknown, at: number) => readEvent(catalog, at) };
        const events = runtime.receiveAll(layout, (found, capacity) => {
            const chain = runtime.receive(abi.Chain, (result) =>
                this.c.ath_trace(this.address, event, found, capacity, result),
            );
            forgotten = chain.forgotten;
            return chain.count;
        });
        return { events, forgotten };
    }

    /** The id of its `died` event, or else its `destroyed`, or 0. It needs a history. */
    causeOfDeath(entity: Entity): number {
        return this.c.ath_cause_of_death(this.address, entity);
    }

    /** The id of the `ignited` event of a fire that is burning, or 0. */
    causeOfFire(entity: Entity): number {
        return this.c.ath_cause_of_fire(this.address, entity);
    }

    causeOfCellFire(x: number, y: number): number {
        return this.c.ath_cause_of_cell_fire(this.address, int32(x), int32(y));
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
