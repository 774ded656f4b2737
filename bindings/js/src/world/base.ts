// A world's methods are built up in layers, one for each subject. This is the first: its life, its clock, its events.
import { expectInstance } from '../arguments.js';
import type { Catalog } from '../catalog.js';
import type { Content } from '../content.js';
import { disposeKey, releasing } from '../disposal.js';
import { AthanorError, describe, numberOf, refuse, uint32, wordOf } from '../errors.js';
import { readEvent, type WorldEvent } from '../events.js';
import * as abi from '../generated/abi.js';
import type { Runtime } from '../runtime.js';

// What js_to_whole() makes of undefined, NaN, a fraction or an object.
const NO_ENTITY = `entity ${Number.MAX_SAFE_INTEGER}`;

/** What must be let go of with a world. It does not refer to the world, which could not be collected if it did. */
export class Holdings {
    /** Functions that the world's C may call. */
    readonly lent = new Set<number>();

    constructor(
        readonly address: number,
        public catalog: Catalog,
        /** Frees the C world, or whatever owns it. */
        public destroy: (address: number) => void,
    ) {
        catalog.hold();
    }

    release(): void {
        const { runtime } = this.catalog;
        runtime.whenIdle(() => {
            this.destroy(this.address);
            runtime.forget(this.address);
            this.lent.forEach((user) => runtime.takeBack(user));
            this.catalog.release();
        });
    }
}

export class Base<C> {
    /** @internal */
    readonly runtime: Runtime;
    /** @internal */
    readonly c: abi.Exports;
    /** @internal */
    readonly holdings: Holdings;
    /** @internal */
    madeFrom: Content<C>;
    #address: number;
    readonly #release: () => void;

    /** @internal */
    constructor(content: Content<C>, holdings: Holdings) {
        this.runtime = holdings.catalog.runtime;
        this.c = this.runtime.c;
        this.holdings = holdings;
        this.madeFrom = content;
        this.#address = holdings.address;
        this.#release = releasing(this, holdings.release.bind(holdings));
    }

    /** @internal */
    get address(): number {
        if (!this.#address) {
            throw new AthanorError('state', 'this world has been disposed of');
        }
        return this.#address;
    }

    /** @internal */
    get catalog(): Catalog {
        return this.holdings.catalog;
    }

    /** @internal Follows a call that returns a status. */
    check(status: number): void {
        this.runtime.rethrow();
        if (status) {
            throw this.lastError(status);
        }
    }

    /** @internal Follows a call that has no status, but may have called back. */
    checked<T>(result: T, hasFailed = false): T {
        this.runtime.rethrow();
        if (hasFailed) {
            throw this.lastError(0);
        }
        return result;
    }

    /** @internal */
    lastError(status: number): AthanorError {
        const code = wordOf(abi.resultNames, status);
        const message = this.runtime.string(this.c.ath_last_error(this.address));
        return new AthanorError(
            code === 'ok' ? 'failed' : code,
            message.replace(NO_ENTITY, 'what was given as an entity is not a whole number, and'),
        );
    }

    /** @internal Refuses what is no world that this one can meet. */
    beside(other: Base<C>): void {
        expectInstance(other, Base, 'a world');
        this.sharing(other.catalog);
    }

    /** @internal Addresses mean nothing to another runtime. */
    sharing(catalog: Catalog): Catalog {
        return catalog.runtime === this.runtime
            ? catalog
            : refuse('the two belong to different runtimes; give both the same `runtime` in createContent()');
    }

    get content(): Content<C> {
        return this.madeFrom;
    }

    /** Frees its memory, and runs no hooks. Garbage collection does the same, but at no set time. */
    dispose(): void {
        this.#address = 0;
        this.#release();
    }

    [disposeKey](): void {
        this.dispose();
    }

    /** @internal Node's console would print all of the runtime. */
    [Symbol.for('nodejs.util.inspect.custom')](): string {
        return this.#address
            ? `World (${this.c.ath_count(this.#address, 0)} entities, at ${this.now}s)`
            : 'World (disposed of)';
    }

    /** Runs everything that is due in so many seconds. How time is cut into calls changes nothing. */
    advance(seconds: number): void {
        this.check(this.c.ath_advance(this.address, seconds));
    }

    /** Advances to the Nth tick from now. A tick is a turn. */
    tick(ticks = 1): void {
        this.check(this.c.ath_advance_ticks(this.address, uint32(ticks)));
    }

    /** In seconds. */
    get now(): number {
        return this.c.ath_now(this.address);
    }

    get tickCount(): number {
        return this.c.ath_count_ticks(this.address);
    }

    /** Sixteen hexadecimal digits. They are equal for worlds in the same state, on any machine and in C. */
    hash(): string {
        const hash = this.c.ath_hash(this.address);
        return BigInt.asUintN(64, this.checked(hash, !hash)).toString(16).padStart(16, '0');
    }

    /** The bytes that it has allocated. */
    get memory(): number {
        return this.c.ath_world_memory(this.address);
    }

    /**
     * The events of the last step, after those of calls made since the one before it. `advance(0)` hands over what calls
     * have caused so far. With kinds, only those are turned into objects.
     */
    events<K extends abi.EventKind = abi.EventKind>(...kinds: K[]): WorldEvent<K>[] {
        const { runtime, catalog } = this;
        const isWanted = abi.eventKindNames.map(() => kinds.length === 0);
        for (const kind of kinds) {
            isWanted[numberOf(abi.eventKindNames, kind)] = true;
        }
        return runtime.frame(() => {
            const count = runtime.reserve(4);
            const first = this.c.ath_events(this.address, count);
            const end = first + runtime.getUint32(count) * abi.Event.size;
            const events: WorldEvent[] = [];
            for (let at = first; at < end; at += abi.Event.size) {
                if (isWanted[runtime.getUint16(at + abi.Event.offsets.kind)]) {
                    events.push(readEvent(catalog, at));
                }
            }
            return events as WorldEvent<K>[];
        });
    }

    /** From now on only these kinds are kept for `events`. This never changes what happens. */
    keepEvents(kinds: readonly abi.EventKind[] | 'all'): void {
        if (kinds !== 'all' && typeof kinds !== 'object') {
            refuse(`expected a list of kinds of event, or 'all', not ${describe(kinds)}`);
        }
        const numbers =
            kinds === 'all' ? [abi.ATH_EVENT_KIND_COUNT] : kinds.map((kind) => numberOf(abi.eventKindNames, kind));
        this.check(this.c.ath_want_events(this.address, abi.ATH_EVENT_KIND_COUNT, 0));
        for (const number of numbers) {
            this.check(this.c.ath_want_events(this.address, number, 1));
        }
    }
}
