import type { Component } from './catalog.js';
import { describe, refuse } from './errors.js';
import * as abi from './generated/abi.js';
import type { Field } from './shapes.js';
import type { ComponentName, Entity, Value } from './types.js';
import type { Base } from './world/base.js';

/** An entity, and then the value of each component that was asked for. */
export type Row<C, Names extends readonly unknown[]> = [Entity, ...{ [N in keyof Names]: Value<C, Names[N]> }];

/** The numeric fields of a value. That of a component of one number is called 'value'. */
export type NumberField<T> = T extends number
    ? 'value'
    : { [K in keyof T]: T[K] extends number ? K : never }[keyof T] & string;

const MOST_TERMS = (abi.Query.offsets.without - abi.Query.offsets.with) / 4;

/** The entities that have some components and lack others, in a fixed order. It can be kept, and run again. */
export class Query<C, Names extends readonly ComponentName<C>[]> implements Iterable<Row<C, Names>> {
    readonly #world: Base<C>;
    readonly #with: Names;
    readonly #without: readonly string[];

    /** @internal */
    constructor(world: Base<C>, names: Names, without: readonly string[]) {
        if (Math.max(names.length, without.length) > MOST_TERMS) {
            refuse(`a query can ask for at most ${MOST_TERMS} components, and leave out as many`);
        }
        [...names, ...without].forEach((name) => world.catalog.component(name));
        this.#world = world;
        this.#with = names;
        this.#without = without;
    }

    without(...names: ComponentName<C>[]): Query<C, Names> {
        return new Query(this.#world, this.#with, [...this.#without, ...names]);
    }

    /** The world may change meanwhile. An entity that stops matching is passed over, and a new one is not visited. */
    [Symbol.iterator](): Iterator<Row<C, Names>> {
        const world = this.#world;
        const { c } = world.runtime;
        const entities = this.entities();
        let nth = 0;
        let { catalog } = world;
        let [wanted, unwanted] = this.#components();
        const rowOf = (entity: Entity): unknown[] | undefined => {
            const { address } = world;
            const row: unknown[] = [entity];
            for (const { id, read } of wanted) {
                const at = c.ath_get(address, entity, id);
                if (!at) {
                    return undefined;
                }
                row.push(read(at, address));
            }
            const isGone = !wanted.length && !c.ath_exists(address, entity);
            return isGone || unwanted.some(({ id }) => c.ath_has(address, entity, id)) ? undefined : row;
        };
        return {
            next: () => {
                if (catalog !== world.catalog) {
                    catalog = world.catalog;
                    [wanted, unwanted] = this.#components();
                }
                while (nth < entities.length) {
                    const row = rowOf(entities[nth++] ?? 0);
                    if (row) {
                        return { done: false, value: row as Row<C, Names> };
                    }
                }
                return { done: true, value: undefined };
            },
        };
    }

    entities(): Float64Array {
        const { runtime, address } = this.#world;
        return runtime.frame(() => {
            const at = runtime.reserve(this.#most() * 8);
            const count = runtime.c.js_gather_entities(address, this.#start(), at);
            return new Float64Array(runtime.bytes.buffer, at, count).slice();
        });
    }

    /** One field of every match, in the order of `entities()`. It is a copy, and much quicker than a loop over rows. */
    column<K extends Names[number]>(component: K, field: NumberField<Value<C, K>>): Float64Array {
        const { runtime, catalog } = this.#world;
        const { size } = catalog.component(component).shape;
        const { offset, type } = this.#field(component, field);
        const column = new Float64Array(this.#most());
        const total = this.#eachRun(component, (first, count, done) => {
            for (let nth = done, at = first + offset; nth < done + count; nth++, at += size) {
                column[nth] =
                    type === 'float'
                        ? runtime.getFloat(at)
                        : type === 'int'
                          ? runtime.getInt32(at)
                          : type === 'amount'
                            ? runtime.getAmount(at)
                            : type === 'time'
                              ? runtime.getTime(at)
                              : runtime.getLong(at);
            }
        });
        return column.subarray(0, total);
    }

    /** Sets that field of every match, as `set` would. If any value is refused, none is set. */
    setColumn<K extends Names[number]>(
        component: K,
        field: NumberField<Value<C, K>>,
        numbers: ArrayLike<number>,
    ): void {
        const { runtime, catalog, address } = this.#world;
        const { id, shape } = catalog.component(component);
        const member = this.#field(component, field);
        const { write } = catalog.codecs.ofField(member, `${component}.${field}`);
        const entities = this.entities();
        if (numbers.length !== entities.length) {
            refuse(`the query matches ${entities.length} entities, but there are ${numbers.length} numbers`);
        }
        runtime.frame(() => {
            const values = runtime.reserve(entities.length * shape.size);
            this.#eachRun(component, (first, count, done) => {
                runtime.bytes.copyWithin(values + done * shape.size, first, first + count * shape.size);
            });
            for (let nth = 0; nth < numbers.length; nth++) {
                write(values + nth * shape.size + member.offset, numbers[nth], address);
            }
            this.#world.check(
                runtime.c.ath_set_many(address, runtime.passEntities(entities), entities.length, id, values),
            );
        });
    }

    #field(component: string, name: string): Field {
        const { fields } = this.#world.catalog.component(component).shape;
        const field = fields.find((each) => each.name === name || (name === 'value' && fields.length === 1));
        return field && !field.isList && ['int', 'long', 'float', 'amount', 'time', 'entity'].includes(field.type)
            ? field
            : refuse(`${component} has no number called ${describe(name)}`);
    }

    #components(): [Component[], Component[]] {
        const find = (name: string): Component => this.#world.catalog.component(name);
        return [this.#with.map(find), this.#without.map(find)];
    }

    #most(): number {
        const { runtime, address } = this.#world;
        return Math.min(...[{ id: 0 }, ...this.#components()[0]].map(({ id }) => runtime.c.ath_count(address, id)));
    }

    #start(): number {
        const [wanted, unwanted] = this.#components();
        return this.#world.runtime.pass(abi.Query, {
            with: wanted.map(({ id }) => id),
            without: unwanted.map(({ id }) => id),
        });
    }

    // Visits each plain array of the component's values, and returns how many values there were.
    #eachRun(component: ComponentName<C>, visit: (first: number, count: number, done: number) => void): number {
        const { runtime, address } = this.#world;
        const term = this.#with.indexOf(component);
        if (term < 0) {
            refuse(`the query does not ask for ${component}`);
        }
        return runtime.frame(() => {
            const query = this.#start();
            let done = 0;
            while (runtime.c.ath_next_run(address, query)) {
                const count = runtime.getUint32(query + abi.Query.offsets.count);
                visit(runtime.getUint32(query + abi.Query.offsets.values + 4 * term), count, done);
                done += count;
            }
            return done;
        });
    }
}
