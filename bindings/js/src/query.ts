import type { Catalog, Component } from './catalog.js';
import { describe, refuse } from './errors.js';
import * as abi from './generated/abi.js';
import type { Field } from './shapes.js';
import type { ComponentName, Entity, Value } from './types.js';
import type { Base } from './world/base.js';

/** An entity, and then the value of each component that was asked for. */
export type Row<C, Names extends readonly unknown[]> = [
    Entity,
    ...{ [N in keyof Names]: Readonly<Value<C, Names[N]>> },
];

/** The numeric fields of a value. That of a component of one number is called 'value'. */
export type NumberField<T> = T extends number
    ? 'value'
    : { [K in keyof T]: T[K] extends number ? K : never }[keyof T] & string;

const MOST_TERMS = (abi.Query.offsets.without - abi.Query.offsets.with) / 4;

/** A query's components. Their ids hold until the world moves to other content. */
class Terms {
    #catalog: Catalog | undefined;
    wanted: Component[] = [];
    unwanted: Component[] = [];

    constructor(
        readonly names: readonly string[],
        readonly without: readonly string[],
    ) {
        if (names.length > MOST_TERMS || without.length > MOST_TERMS) {
            refuse(`a query can ask for at most ${MOST_TERMS} components, and leave out as many`);
        }
    }

    in(catalog: Catalog): this {
        if (catalog !== this.#catalog) {
            this.wanted = this.names.map((name) => catalog.component(name));
            this.unwanted = this.without.map((name) => catalog.component(name));
            this.#catalog = catalog;
        }
        return this;
    }
}

class Rows<C, R> implements Iterator<R> {
    #nth = 0;

    constructor(
        readonly world: Base<C>,
        readonly terms: Terms,
        readonly entities: Entity[],
    ) {}

    next(): IteratorResult<R> {
        while (this.#nth < this.entities.length) {
            const row = this.#rowOf(this.entities[this.#nth++] ?? 0);
            if (row) {
                return { done: false, value: row as R };
            }
        }
        return { done: true, value: undefined };
    }

    #rowOf(entity: Entity): unknown[] | undefined {
        const { address, c, catalog } = this.world;
        const { wanted, unwanted } = this.terms.in(catalog);
        for (const { id } of unwanted) {
            if (c.ath_has(address, entity, id)) {
                return undefined;
            }
        }
        // Made at its full length: a push would leave room for sixteen more.
        const row = new Array<unknown>(wanted.length + 1);
        let length = 0;
        row[length++] = entity;
        for (const { id, read } of wanted) {
            const at = c.ath_get(address, entity, id);
            if (!at) {
                return undefined;
            }
            row[length++] = read(at, address);
        }
        return wanted.length || c.ath_exists(address, entity) ? row : undefined;
    }
}

/** The entities that have some components and lack others, in a fixed order. It can be kept, and run again. */
export class Query<C, Names extends readonly ComponentName<C>[]> implements Iterable<Row<C, Names>> {
    readonly #world: Base<C>;
    readonly #terms: Terms;

    /** @internal */
    constructor(world: Base<C>, names: readonly string[], without: readonly string[]) {
        this.#world = world;
        this.#terms = new Terms(names, without).in(world.catalog);
    }

    without(...names: ComponentName<C>[]): Query<C, Names> {
        return new Query(this.#world, this.#terms.names, [...this.#terms.without, ...names]);
    }

    /** The world may change meanwhile. An entity that stops matching is passed over, and a new one is not visited. */
    [Symbol.iterator](): Iterator<Row<C, Names>> {
        return new Rows(this.#world, this.#terms, this.entities());
    }

    entities(): Entity[] {
        const { runtime, address } = this.#world;
        return runtime.frame(() => {
            const at = runtime.reserve(this.#most() * 8);
            const entities = new Array<Entity>(runtime.c.js_gather_entities(address, this.#start(), at));
            for (let nth = 0; nth < entities.length; nth++) {
                entities[nth] = runtime.getDouble(at + nth * 8);
            }
            return entities;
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

    #most(): number {
        const { c, address, catalog } = this.#world;
        let most = c.ath_count(address, 0);
        for (const { id } of this.#terms.in(catalog).wanted) {
            most = Math.min(most, c.ath_count(address, id));
        }
        return most;
    }

    #start(): number {
        const { runtime, catalog } = this.#world;
        const { wanted, unwanted } = this.#terms.in(catalog);
        const { size, offsets } = abi.Query;
        const query = runtime.reserve(size);
        runtime.bytes.fill(0, query, query + size);
        wanted.forEach(({ id }, nth) => runtime.setUint32(query + offsets.with + 4 * nth, id));
        unwanted.forEach(({ id }, nth) => runtime.setUint32(query + offsets.without + 4 * nth, id));
        return query;
    }

    // Visits each plain array of the component's values, and returns how many values there were.
    #eachRun(component: ComponentName<C>, visit: (first: number, count: number, done: number) => void): number {
        const { runtime, address } = this.#world;
        const term = this.#terms.names.indexOf(component);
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
