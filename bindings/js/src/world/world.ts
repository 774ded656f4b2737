// The last layer: making worlds, and moving state between them.
import { expectCallback, expectInstance, optionsOf, placeOf } from '../arguments.js';
import { fromBase64, toBase64 } from '../base64.js';
import type { Catalog } from '../catalog.js';
import { Content } from '../content.js';
import { AthanorError, describe, refuse } from '../errors.js';
import * as abi from '../generated/abi.js';
import { entityLayout } from '../memory.js';
import type { Callee } from '../runtime.js';
import type { Cell, Entity, Place } from '../types.js';
import { Holdings } from './base.js';
import { answerHook, hookNames, type WorldHooks } from './hooks.js';
import { Replays } from './replays.js';
import type { Aim } from './spells.js';

export interface WorldOptions<C> extends WorldHooks<C> {
    seed?: number | bigint;
    /** Of the grid, in cells. Without them there is none. */
    width?: number;
    height?: number;
    cellSize?: number;
    /** The position of the corner of cell 0, 0. */
    origin?: Cell;
}

/** One running simulation. `C` maps the names of the game's own components to their values. */
export class World<C = unknown> extends Replays<C> implements Callee {
    readonly #hooks: WorldHooks<C>;

    /** @internal */
    constructor(content: Content<C>, holdings: Holdings, hooks: WorldHooks<C>) {
        super(content, holdings);
        this.#hooks = hooks;
    }

    /** @internal */
    answer(slot: number, a: number, b: number, c: number): number {
        const handler = slot < abi.JS_SLOT_COUNT ? undefined : this.madeFrom.handlers[slot - abi.JS_SLOT_COUNT];
        return handler ? handler(this, a, b, c) : answerHook(this, this.#hooks, slot, a, b, c);
    }

    /** The same bytes on every platform, and from C. */
    save(): Uint8Array<ArrayBuffer> {
        const { runtime } = this;
        let saved = new Uint8Array(0);
        const user = runtime.lend((at, size) => (saved = runtime.bytes.slice(at, at + size)).length);
        try {
            this.check(this.c.ath_save(this.address, runtime.functions.write, user));
        } finally {
            runtime.takeBack(user);
        }
        return saved;
    }

    /** The same in Base64, for `localStorage` and JSON. */
    saveAsText(): string {
        return toBase64(this.save());
    }

    /** Puts the world in a saved state, seed and grid included. If that fails, the world is as it was. */
    restore(save: Uint8Array | ArrayBuffer | string): void {
        const bytes = typeof save === 'string' ? fromBase64(save) : save;
        this.runtime.frame(() => this.check(this.c.ath_restore(this.address, ...this.runtime.passBytes(bytes))));
    }

    /** Moves the running world to other content. Entities stay valid, and follow edits to their prefabs. */
    reload(content: Content<C>): void {
        expectInstance(content, Content, 'content');
        const { catalog } = content;
        this.check(this.c.ath_reload(this.address, this.sharing(catalog).address));
        catalog.hold();
        this.holdings.catalog.release();
        this.holdings.catalog = catalog;
        this.madeFrom = content;
    }

    /** An independent copy that goes on exactly as this one would. */
    clone(): World<C> {
        const copy = this.#offspring(() => this.c.ath_clone_world(this.address));
        if (!copy) {
            throw this.lastError(0);
        }
        return copy;
    }

    /** Makes this world go on exactly as the other would. For rollback: it allocates nothing once warm. */
    copyFrom(other: World<C>): void {
        this.beside(other);
        this.check(this.c.ath_copy_world(this.address, other.address));
    }

    /** A copy in which the cast has been made and some seconds have passed; undefined if it is refused. Dispose of it. */
    preview(caster: Entity, spell: string, aim: Entity | Aim, seconds: number): World<C> | undefined {
        const { runtime } = this;
        return runtime.frame(() => {
            const cast = this.passCast(caster, spell, aim);
            const refusal = runtime.reserve(4);
            const copy = this.#offspring(() => this.c.ath_preview_cast(this.address, cast, seconds, refusal));
            return this.checked(copy, runtime.getUint32(refusal) === abi.ATH_REFUSED_ERROR);
        });
    }

    /** For hooks and systems that act outside the world, and should not do so for a preview. */
    get isPreview(): boolean {
        return this.c.ath_is_preview(this.address) !== 0;
    }

    /** Moves an entity, with what it carries and all that is running on it, to a world of the same content. */
    transfer(entity: Entity, to: World<C>, place?: Place): Entity {
        const [arrival = 0] = this.transferMany([entity], to, place && [place]);
        return arrival;
    }

    /** The same for a party, whose references to each other are kept. All move or none does. */
    transferMany(entities: readonly Entity[], to: World<C>, places?: readonly Place[]): Entity[] {
        const { runtime } = this;
        const count = entities.length;
        this.beside(to);
        if (places && places.length !== count) {
            refuse(`there are ${count} entities, but ${places.length} places`);
        }
        return runtime.frame(() => {
            const arrivals = runtime.reserve(count * entityLayout.size);
            const positions = places ? runtime.passAll(abi.Position, places.map(placeOf)) : 0;
            this.check(
                this.c.ath_transfer_many(
                    this.address,
                    runtime.passEntities(entities),
                    count,
                    to.address,
                    positions,
                    arrivals,
                ),
            );
            return runtime.readAll(entityLayout, arrivals, count);
        });
    }

    #offspring(create: () => number): World<C> | undefined {
        const copy = adoptWorld(this.madeFrom, this.catalog, this.#hooks, create, this.c.ath_destroy_world);
        return copy && Object.assign(copy, { keepsHistory: this.keepsHistory });
    }
}

/** Wraps the world that `create` returns, or gives undefined for NULL. `destroy` is what disposing of it does. */
export function adoptWorld<C>(
    content: Content<C>,
    catalog: Catalog,
    hooks: WorldHooks<C>,
    create: () => number,
    destroy: (address: number) => void,
): World<C> | undefined {
    const { runtime } = catalog;
    let met: World<C> | undefined;
    const world = runtime.welcome(
        create,
        (address) => (met = new World(content, new Holdings(address, catalog, destroy), hooks)),
    );
    if (met && !world) {
        // It called back, and was then given up and freed by the library.
        met.holdings.destroy = () => undefined;
        met.dispose();
    }
    try {
        runtime.rethrow();
    } catch (error) {
        world?.dispose();
        throw error;
    }
    return world;
}

export function seedOf(seed: number | bigint): bigint {
    return typeof seed === 'bigint' || Number.isInteger(seed)
        ? BigInt(seed)
        : refuse(`a seed is a whole number, not ${describe(seed)}`);
}

export function createWorld<C>(content: Content<C>, options: WorldOptions<C>): World<C> {
    const { catalog } = content;
    const { runtime } = catalog;
    const { c, functions } = runtime;
    const {
        seed = 0,
        width,
        height,
        cellSize,
        origin,
        ...hooks
    } = optionsOf(options, ['seed', 'width', 'height', 'cellSize', 'origin', ...hookNames]);
    const { distance, sight, area, neighbours, damage, cast, decide } = hooks;
    hookNames.filter((name) => hooks[name] !== undefined).forEach((name) => expectCallback(name, hooks[name]));
    return runtime.frame(() => {
        const { space, rules } = functions;
        const fields = {
            width,
            height,
            cellSize,
            originX: origin && placeOf(origin).x,
            originY: origin?.y,
            space: {
                distance: distance && space.distance,
                sight: sight && space.sight,
                area: area && space.area,
                neighbours: neighbours && space.neighbours,
            },
            rules: { damage: damage && rules.damage, cast: cast && rules.cast, decide: decide && rules.decide },
        };
        const def = runtime.pass(abi.WorldDef, fields, c.ath_default_world_def);
        runtime.view.setBigUint64(def + abi.WorldDef.offsets.seed, seedOf(seed), true);
        const problem = runtime.string(c.ath_world_def_problem(def));
        const world = adoptWorld(
            content,
            catalog,
            hooks,
            () => c.ath_create_world(catalog.address, def),
            c.ath_destroy_world,
        );
        if (!world) {
            throw new AthanorError(problem ? 'argument' : 'memory', problem || 'there is no room for the world');
        }
        return world;
    });
}
