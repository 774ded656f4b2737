// Content: make it, add the game's own code, load definitions, then make worlds from it.
import { expectCallback, optionsOf } from './arguments.js';
import { Catalog } from './catalog.js';
import type { Codec } from './codecs.js';
import { disposeKey, releasing } from './disposal.js';
import { AthanorError, describe, type Diagnostic, numberOf, refuse, wordOf } from './errors.js';
import * as abi from './generated/abi.js';
import type { Definitions } from './generated/types.js';
import type { Runtime } from './runtime.js';
import { readShape, shownFields } from './shapes.js';
import { data, isPlainObject, type Source } from './sources.js';
import type {
    Cell,
    ContentData,
    Entity,
    FieldTypes,
    FieldValues,
    Patch,
    Patches,
    Point,
    Value,
    WritableName,
} from './types.js';
import { createWorld, type World, type WorldOptions } from './world/world.js';

/** An effect arriving, or a condition being asked. */
export interface Landing {
    /** The caster, who may be gone by now. */
    source: Entity;
    /** Whom it is about; 0 for a cell or a place. */
    subject: Entity;
    spell: string | null;
    /** Scales quantities. */
    power: number;
    /** Where the spell was aimed, or the middle of its area. */
    point: Point | null;
    /** When the subject is a cell. */
    cell: Cell;
    isArea: boolean;
    isTick: boolean;
}

/** Returns true if all is well, or else why not, in words for a player. It only reads the world. */
export type Check<C, A> = (world: World<C>, landing: Landing, args: A) => true | string;

export interface EffectOptions<C, F> {
    /** The types of its arguments. */
    args?: F;
    /** A verb may answer 'failed', or 'pending' to keep the caster busy until `finishCast`. */
    apply: (world: World<C>, landing: Landing, args: FieldValues<F>) => abi.Outcome | void;
    /** What fails it is passed over in an area; as the one target of a verb, it refuses the cast. */
    check?: Check<C, FieldValues<F>>;
    isVerb?: boolean;
    reach?: abi.Reach;
    /** What a spell with it is good for: creatures attack with 'harm', and work doors with 'open' and 'unlock'. */
    role?: abi.Role;
}

export interface ConditionOptions<C, F> {
    args?: F;
    check: Check<C, FieldValues<F>>;
    /** Unless it is written with `of: target`. */
    isAboutSource?: boolean;
}

export interface SystemOptions {
    /** 'tick' by default, 'frame' for the end of each `advance`, or a period in seconds. */
    every?: 'tick' | 'frame' | number;
    /** The phase of the tick that it precedes, such as 'fire'. */
    before?: string;
}

/** Runs when a component is added (there is no `before`), set, or removed (no `after`). May return a change to `after`. */
export type Hook<C, T> = (
    world: World<C>,
    entity: Entity,
    before: Readonly<T> | undefined,
    after: Readonly<T> | undefined,
) => Patch<T> | void;

type Handler<C> = (world: World<C>, a: number, b: number, c: number) => number;

const isSource = (item: object): item is Source => typeof (item as Partial<Source>).build === 'function';

/** `C` maps the names of the game's own components to their values. */
export class Content<C = unknown> {
    /** @internal By their slots. Only worlds and the game hold these, so a closure over a world does not keep it alive. */
    readonly handlers: Handler<C>[] = [];
    #catalog: Catalog | undefined;
    readonly #release: () => void;
    #objects = 0;

    /** @internal */
    constructor(runtime: Runtime, stock: boolean) {
        const catalog = new Catalog(runtime, stock);
        this.#catalog = catalog;
        this.#release = releasing(this, catalog.release.bind(catalog));
    }

    /** @internal */
    get catalog(): Catalog {
        if (!this.#catalog) {
            throw new AthanorError('state', 'this content has been disposed of');
        }
        return this.#catalog;
    }

    /** The same content, typed with more components: those that its files declare. */
    withTypes<More>(): Content<C & More> {
        return this as unknown as Content<C & More>;
    }

    /**
     * Loads objects, and text from 'athanor/text'. They may refer to each other and to earlier loads. Returns warnings.
     * A load that fails throws an error with all its diagnostics, and changes nothing.
     */
    load(...items: (ContentData<C> | Source)[]): Diagnostic[] {
        const sources = items.map((item) => {
            if (!isPlainObject(item)) {
                const advice = typeof item === 'string' ? "; for text, use yaml() or xml() from 'athanor/text'" : '';
                refuse(`expected an object, not ${describe(item)}${advice}`);
            }
            return isSource(item) ? item : data(item, ++this.#objects > 1 ? `content ${this.#objects}` : 'content');
        });
        return this.catalog.load(sources);
    }

    /** Worlds keep their content alive, and content cannot change while it has any. */
    createWorld(options: WorldOptions<C> = {}): World<C> {
        return createWorld(this, options);
    }

    /** `elapsed` is the seconds between two runs. A system may change the world freely, but not advance it. */
    system(name: string, run: (world: World<C>, elapsed: number) => void, options: SystemOptions = {}): void {
        const { runtime, address } = this.catalog;
        const { every = 'tick', before } = optionsOf(options, ['every', 'before']);
        expectCallback('run', run);
        const isPeriod = typeof every === 'number';
        const user = this.#slot((world, elapsed) => {
            run(world, elapsed);
            return 0;
        });
        this.#register(() => {
            const def = runtime.pass(abi.SystemDef, {
                name: runtime.text(name),
                run: runtime.functions.run,
                user,
                schedule: numberOf(abi.scheduleNames, isPeriod ? 'period' : every),
                before: runtime.text(before),
                period: isPeriod ? every : 0,
            });
            return runtime.c.ath_register_system(address, def);
        });
    }

    /** Changes that a hook asks of the world wait until it has returned. */
    hook<K extends WritableName<C>>(component: K, hook: Hook<C, Value<C, K>>): void {
        const { catalog } = this;
        const { runtime } = catalog;
        const { id } = catalog.component(component);
        expectCallback('hook', hook);
        const user = this.#slot((world, entity, before, after) => {
            const { read } = catalog.component(component);
            const valueAt = (at: number) => (at ? (read(at, world.address) as Value<C, K>) : undefined);
            const change = hook(world, entity, valueAt(before), valueAt(after));
            if (change !== undefined && after) {
                world.adjust(component, after, change);
            }
            return 0;
        });
        catalog.change(() => runtime.c.ath_register_hook(catalog.address, id, runtime.functions.hook, user));
    }

    /** A kind of effect for spells to list. Add it before loading those that do. */
    effect<const F extends FieldTypes = never>(name: string, options: EffectOptions<C, F>): void {
        const { runtime, address } = this.catalog;
        const {
            args,
            apply,
            check,
            isVerb,
            reach = 'entities',
            role = 'other',
        } = optionsOf(options, ['args', 'apply', 'check', 'isVerb', 'reach', 'role']);
        expectCallback('apply', apply);
        if (check) {
            expectCallback('check', check);
        }
        const [shape, { read }] = this.#declare(name, args);
        const user = this.#slot((world, landingAt, argsAt, isCheck) => {
            const call = [
                world,
                this.#landing(world, landingAt),
                read(argsAt, world.address) as FieldValues<F>,
            ] as const;
            if (isCheck && check) {
                return this.#why(world, check(...call));
            }
            const outcome = apply(...call);
            return typeof outcome === 'string' ? numberOf(abi.outcomeNames, outcome) : abi.ATH_DONE;
        });
        this.#register(() => {
            const def = runtime.pass(abi.EffectDef, {
                name: runtime.text(name),
                shape,
                apply: runtime.functions.apply,
                check: check && runtime.functions.check,
                user,
                isVerb,
                reach: numberOf(abi.reachNames, reach),
                role: numberOf(abi.roleNames, role),
            });
            return runtime.c.ath_register_effect(address, def);
        });
    }

    /** A kind of condition for spells and stages to list. Add it before loading those that do. */
    condition<const F extends FieldTypes = never>(name: string, options: ConditionOptions<C, F>): void {
        const { runtime, address } = this.catalog;
        const { args, check, isAboutSource } = optionsOf(options, ['args', 'check', 'isAboutSource']);
        expectCallback('check', check);
        const [shape, { read }] = this.#declare(name, args);
        const user = this.#slot((world, landing, argsAt) =>
            this.#why(
                world,
                check(world, this.#landing(world, landing), read(argsAt, world.address) as FieldValues<F>),
            ),
        );
        this.#register(() => {
            const def = { name: runtime.text(name), shape, check: runtime.functions.check, user, isAboutSource };
            return runtime.c.ath_register_condition(address, runtime.pass(abi.ConditionDef, def));
        });
    }

    /** Makes `name` a top-level key of content files. Returns a function that gives what they have written there. */
    section<const F extends FieldTypes>(name: string, fields: F): () => FieldValues<F> | undefined {
        const { runtime, address } = this.catalog;
        const [shape, { read }] = this.#declare(name, fields);
        this.#register(() => runtime.c.ath_register_section(address, runtime.text(name), shape));
        return () => {
            const at = runtime.c.ath_definition(
                this.catalog.address,
                abi.ATH_KIND_SECTION,
                this.catalog.id('section', name),
            );
            return at ? (read(at, 0) as FieldValues<F>) : undefined;
        };
    }

    /** As they were spelt where they were defined. */
    names(kind: abi.Kind): string[] {
        return this.catalog.names(kind);
    }

    /** Where a definition comes from; undefined if there is none of that name. */
    origin(kind: abi.Kind, name: string): abi.Origin | undefined {
        const { runtime, address } = this.catalog;
        const id = this.catalog.find(kind, name);
        return id ? abi.originNames[runtime.c.ath_origin_of(address, numberOf(abi.kindNames, kind), id)] : undefined;
    }

    /** A spell, a material or the like, with every default filled in. */
    definition<K extends keyof Definitions>(kind: K, name: string): Definitions[K] {
        return this.#definition(kind, name) as Definitions[K];
    }

    /** The components that a spawn starts with, its parents' included. */
    prefab(name: string): Patches<C> {
        return (this.#definition('prefab', name) as { components: Patches<C> }).components;
    }

    get settings(): { tick: number; ceiling: number; distance: abi.Metric } {
        const { runtime, address } = this.catalog;
        const { tick, ceiling, distance } = abi.Settings.read(runtime, runtime.c.ath_get_settings(address));
        return { tick, ceiling, distance: wordOf(abi.metricNames, distance) };
    }

    /** Frees its memory, once its worlds have gone too. Garbage collection does the same, but at no set time. */
    dispose(): void {
        this.#catalog = undefined;
        this.#release();
    }

    [disposeKey](): void {
        this.dispose();
    }

    #definition(kind: abi.Kind, name: string): unknown {
        const { catalog } = this;
        const number = numberOf(abi.kindNames, kind);
        const id = catalog.id(kind, name);
        return catalog.codec(kind, id).read(catalog.runtime.c.ath_definition(catalog.address, number, id), 0);
    }

    #slot(handler: Handler<C>): number {
        return abi.JS_SLOT_COUNT + this.handlers.push(handler) - 1;
    }

    #register(register: () => number): void {
        this.catalog.change(() => (register() ? abi.ATH_OK : abi.ATH_ERROR_ARGUMENT));
    }

    // The library makes a field table from a declaration of a component, so a spare content declares one.
    #declare(name: string, fields: FieldTypes | undefined): [number, Codec] {
        const { runtime, lenders, codecs } = this.catalog;
        let shape = 0;
        if (fields) {
            const lender = new Catalog(runtime, false);
            lenders.push(lender);
            lender.load([data({ components: { args: { type: 'struct', fields } } }, name)]);
            shape = runtime.c.ath_shape_of(lender.address, abi.ATH_KIND_COMPONENT, lender.id('component', 'args'));
        }
        return [shape, codecs.ofFields(shownFields(readShape(runtime, shape)), name)];
    }

    #landing({ catalog }: World<C>, at: number): Landing {
        const { source, subject, spell, power, point, hasPoint, cell, isArea, isTick } = abi.Landing.read(
            catalog.runtime,
            at,
        );
        return {
            source,
            subject,
            spell: catalog.name('spell', spell),
            power,
            point: hasPoint ? point : null,
            cell,
            isArea,
            isTick,
        };
    }

    #why({ catalog }: World<C>, answer: unknown): number {
        if (answer !== true && typeof answer !== 'string') {
            refuse(`a check must return true, or a string that says why not; it returned ${describe(answer)}`);
        }
        return answer === true ? 0 : catalog.reason(answer);
    }
}
