import { placeOf } from '../arguments.js';
import * as abi from '../generated/abi.js';
import { entityLayout } from '../memory.js';
import { Query } from '../query.js';
import type { ComponentName, Entity, Patch, Patches, Place, Value, WritableName } from '../types.js';
import { Base } from './base.js';

export class Entities<C> extends Base<C> {
    /** With no prefab it starts empty. `components` are then set on it; if one is refused, it is destroyed again. */
    spawn(prefab?: string | null, at?: Place | null, components?: Patches<C>): Entity {
        const id = this.catalog.optionalId('prefab', prefab);
        const place = at === undefined || at === null ? undefined : placeOf(at);
        const made = place
            ? this.c.ath_spawn_at(this.address, id, place.x, place.y)
            : this.c.ath_spawn(this.address, id);
        const entity = this.checked(made, !made);
        try {
            if (place?.z !== undefined && place.z !== 0) {
                this.set(entity, 'position', { z: place.z });
            }
            if (components) {
                this.patch(entity, this.#withFullPools(components));
            }
        } catch (error) {
            this.destroy(entity);
            throw error;
        }
        return entity;
    }

    // As in a prefab that extends another: a rat that is spawned with a base of 30 is not born hurt.
    #withFullPools(components: Patches<C>): Patches<C> {
        const { catalog } = this;
        const entries = Object.entries<unknown>(components).map(([name, value]) => {
            const { base, current = base } = (value ?? {}) as { base?: number; current?: number };
            const isPool = base !== undefined && this.c.ath_is_pool(catalog.address, catalog.component(name).id);
            return [name, isPool ? { ...(value as object), current } : value];
        });
        return Object.fromEntries(entries) as Patches<C>;
    }

    destroy(entity: Entity): void {
        this.check(this.c.ath_destroy(this.address, entity));
    }

    exists(entity: Entity): boolean {
        return this.c.ath_exists(this.address, entity) !== 0;
    }

    has(entity: Entity, component: ComponentName<C>): boolean {
        return this.c.ath_has(this.address, entity, this.catalog.component(component).id) !== 0;
    }

    /** A copy of the value: to change it, use `set`. Undefined if the entity or the component is missing. */
    get<K extends ComponentName<C>>(entity: Entity, component: K): Readonly<Value<C, K>> | undefined {
        const { address } = this;
        const { id, read } = this.catalog.component(component);
        const at = this.c.ath_get(address, entity, id);
        return at ? (read(at, address) as Value<C, K>) : undefined;
    }

    /** Adds the component if it is missing, and sets the fields that are given. The others stay, or get their defaults. */
    set<K extends WritableName<C>>(entity: Entity, component: K, value?: Patch<Value<C, K>>): void {
        const { runtime, address, catalog } = this;
        const { id } = catalog.component(component);
        const old =
            this.c.ath_get(address, entity, id) || this.c.ath_definition(catalog.address, abi.ATH_KIND_COMPONENT, id);
        runtime.frame(() => {
            this.check(this.c.ath_set(address, entity, id, this.#changed(component, old, value)));
        });
    }

    /** Sets several components, in the order given. */
    patch(entity: Entity, components: Patches<C>): void {
        for (const [component, value] of Object.entries(components)) {
            if (value !== undefined) {
                this.set(entity, component as WritableName<C>, value as never);
            }
        }
    }

    /** @internal Changes the value that a hook was given. */
    adjust(component: string, at: number, change: unknown): void {
        const { runtime, catalog } = this;
        const { id, shape } = catalog.component(component);
        runtime.frame(() => {
            const value = this.#changed(component, at, change);
            this.check(this.c.ath_validate(this.address, id, value));
            runtime.bytes.copyWithin(at, value, value + shape.size);
        });
    }

    #changed(component: string, old: number, change: unknown): number {
        const { runtime } = this;
        const { shape, write } = this.catalog.component(component);
        const value = runtime.reserve(shape.size);
        runtime.bytes.copyWithin(value, old, old + shape.size);
        if (change !== undefined) {
            write(value, change, this.address);
        }
        return value;
    }

    /** It is no error if the component is missing. */
    remove(entity: Entity, component: WritableName<C>): void {
        this.check(this.c.ath_remove(this.address, entity, this.catalog.component(component).id));
    }

    /** How many entities have the component, or how many there are. */
    count(component?: ComponentName<C>): number {
        return this.c.ath_count(this.address, this.catalog.optionalId('component', component));
    }

    query<const Names extends readonly ComponentName<C>[]>(...components: Names): Query<C, Names> {
        return new Query(this, components, []);
    }

    /** Lists an entity in `changes` whenever one of these is added, set or removed. */
    watch(...components: WritableName<C>[]): void {
        this.#watch(components, 1);
    }

    unwatch(...components: WritableName<C>[]): void {
        this.#watch(components, 0);
    }

    #watch(components: string[], isWatched: number): void {
        for (const component of components) {
            this.check(this.c.ath_watch_component(this.address, this.catalog.component(component).id, isWatched));
        }
    }

    /**
     * The feed for renderers, over the same stretch as `events`. Some of the entities may have been destroyed.
     * After a restore, a reload or a copy, `isReset` says that anything may have changed.
     */
    changes(): { entities: Entity[]; isReset: boolean } {
        const { entities, count, isReset } = this.runtime.receive(abi.Changes, (result) =>
            this.c.ath_get_changes(this.address, result),
        );
        return { entities: this.runtime.readAll(entityLayout, entities, count), isReset };
    }
}
