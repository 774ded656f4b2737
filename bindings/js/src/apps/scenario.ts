import type { Catalog } from '../catalog.js';
import type { Content } from '../content.js';
import { AthanorError } from '../errors.js';
import { readEvent, type WorldEvent } from '../events.js';
import type { Callback, Runtime } from '../runtime.js';
import type { Entity } from '../types.js';
import { adoptWorld, seedOf, type World } from '../world/world.js';
import * as abi from './generated/abi.js';

export interface RunOptions {
    /** In place of the scenario's own. */
    seed?: number | bigint;
    /** Seconds to go on after the steps. */
    extra?: number;
    onEvents?: (events: WorldEvent[]) => void;
    onRemark?: (sentence: string, isCaption: boolean) => void;
    onFailure?: (message: string) => void;
}

const runtimeOf = <C>(content: Content<C>): Runtime<abi.Exports> => content.catalog.runtime as Runtime<abi.Exports>;

/** Call it before loading files, on content of a runtime from `startApps`. */
export function registerScenarios<C>(content: Content<C>): void {
    const { catalog } = content;
    catalog.change(() => (runtimeOf(content).c.scn_register(catalog.address) ? abi.ATH_OK : abi.ATH_ERROR_STATE));
}

/** The content's scenario, being played. Disposing of its world ends it. */
export class Run<C = unknown> {
    readonly world: World<C>;
    readonly #runtime: Runtime<abi.Exports>;
    readonly #address: number;

    constructor(content: Content<C>, options: RunOptions = {}) {
        const { catalog } = content;
        const runtime = runtimeOf(content);
        const { c } = runtime;
        const user = runtime.lend(observe(catalog, options));
        const run = { address: 0 };
        const create = (): number => {
            const observer = { ...runtime.receive(abi.ScnObserver, c.js_get_observer), user };
            const hasSeed = options.seed !== undefined;
            const def = runtime.pass(abi.ScnOptions, { hasSeed, threads: 1, extra: options.extra, observer });
            runtime.view.setBigUint64(def + abi.ScnOptions.offsets.seed, seedOf(options.seed ?? 0), true);
            run.address = c.scn_start(catalog.address, def);
            return run.address && c.scn_world(run.address);
        };
        const world = runtime.frame(() => adoptWorld(content, catalog, {}, create, destroyer(c, run)));
        if (!world) {
            runtime.takeBack(user);
            throw new AthanorError('content', 'there is no scenario, or no room for its world');
        }
        world.holdings.lent.add(user);
        this.world = world;
        this.#runtime = runtime;
        this.#address = run.address;
    }

    /** For the functions that take a `scn_run`. Throws once the world has been disposed of. */
    get address(): number {
        return this.world.address && this.#address;
    }

    /** Runs the steps that are due, then a short slice of time that does not pass `limit`. False once it is over. */
    continue(limit = this.duration): boolean {
        return this.world.checked(this.#runtime.c.scn_continue(this.address, limit)) !== 0;
    }

    /** When it will be over, in seconds. */
    get duration(): number {
        return this.#runtime.c.scn_duration(this.address);
    }

    get tally(): abi.ScnTally {
        return this.#runtime.receive(abi.ScnTally, (result) => this.#runtime.c.scn_get_tally(this.address, result));
    }

    nameOf(entity: Entity): string {
        return this.#runtime.string(this.#runtime.c.scn_name_of(this.address, entity));
    }
}

// These two are made out here so that they hold on to no Run.
function destroyer(c: abi.Exports, run: { address: number }): () => void {
    return () => c.scn_destroy(run.address);
}

function observe(catalog: Catalog, { onEvents, onRemark, onFailure }: RunOptions): Callback {
    const { runtime } = catalog;
    const layout = { size: abi.Event.size, read: (_: unknown, at: number) => readEvent(catalog, at) };
    return (news, at, more) => {
        if (news === abi.JS_NEWS_EVENTS) {
            onEvents?.(runtime.readAll(layout, at, more));
        } else if (news === abi.JS_NEWS_REMARK) {
            onRemark?.(runtime.string(at), more !== 0);
        } else {
            onFailure?.(runtime.string(at));
        }
        return 0;
    };
}
