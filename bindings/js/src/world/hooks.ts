// The questions that a world asks of its game.
import { cellOf, optionsOf } from '../arguments.js';
import { describe, numberOf, refuse, wordOf } from '../errors.js';
import * as abi from '../generated/abi.js';
import type { Cell, Entity, Point } from '../types.js';
import type { World } from './world.js';

export interface Area {
    shape: abi.AreaShape;
    /** The entity at its origin; 0 for a point on the ground. */
    centre: Entity;
    /** What a cone or a column is aimed at, or 0. */
    aim: Entity;
    origin: Point | null;
    direction: Point | null;
    radius: number;
    angle: number;
    width: number;
}

export interface Blow {
    victim: Entity;
    blame: Entity;
    amount: number;
    damageType: string | null;
    spell: string | null;
}

export interface Cast {
    caster: Entity;
    spell: string;
    target: Entity;
    point: Point | null;
    power: number;
}

/** What a creature means to do with a turn. One that cannot be carried out is a wait. */
export type Intent =
    | { kind: 'wait' | 'wander' }
    | { kind: 'goTo'; cell: Cell }
    | { kind: 'follow' | 'flee' | 'attack'; target: Entity }
    | { kind: 'cast'; spell: string; target?: Entity; cell?: Cell };

/** Each may read the world. Changes that it asks for wait until it has returned. */
export interface WorldHooks<C> {
    /** A game with its own space answers these four, in place of positions and the grid. */
    distance?: (world: World<C>, from: Entity, to: Entity) => number;
    sight?: (world: World<C>, from: Entity, to: Entity) => boolean;
    /** Those that an area reaches, walls taken into account. */
    area?: (world: World<C>, area: Area) => readonly Entity[];
    /** Those that fire can reach from the entity. */
    neighbours?: (world: World<C>, entity: Entity) => readonly Entity[];
    /** May return another amount for any damage, after resistances. */
    damage?: (world: World<C>, blow: Readonly<Blow>) => number | void;
    /** May return changes to any cast, before it is checked. It also runs for dry runs. */
    cast?: (world: World<C>, cast: Readonly<Cast>) => Partial<Cast> | void;
    /** May return something else for a creature with a `behaviour` to do. */
    decide?: (world: World<C>, creature: Entity, intent: Readonly<Intent>) => Intent | void;
}

export const hookNames = ['distance', 'sight', 'area', 'neighbours', 'damage', 'cast', 'decide'] as const;

function numberFrom(hook: string, answer: unknown): number {
    return typeof answer === 'number' && answer >= 0
        ? answer
        : refuse(`the ${hook} hook must return a number from 0 up, not ${describe(answer)}`);
}

function writeFound<C>({ runtime }: World<C>, entities: readonly Entity[], found: number, capacity: number): number {
    entities.slice(0, capacity).forEach((entity, nth) => runtime.setLong(found + nth * 8, entity));
    return entities.length;
}

function readArea<C>({ runtime }: World<C>, at: number): Area {
    const { shape, hasOrigin, origin, direction, ...rest } = abi.Area.read(runtime, at);
    return {
        ...rest,
        shape: wordOf(abi.areaShapeNames, shape),
        origin: hasOrigin ? origin : null,
        direction: hasOrigin ? direction : null,
    };
}

function adjustDamage<C>(world: World<C>, hooks: WorldHooks<C>, at: number): void {
    const { runtime, catalog } = world;
    const blow = abi.Blow.read(runtime, at);
    const amount = hooks.damage?.(world, {
        ...blow,
        damageType: catalog.name('damageType', blow.damageType),
        spell: catalog.name('spell', blow.spell),
    });
    if (amount !== undefined) {
        abi.Blow.write(runtime, at, { amount: numberFrom('damage', amount) });
    }
}

function adjustCast<C>(world: World<C>, hooks: WorldHooks<C>, at: number): void {
    const { runtime, catalog } = world;
    const { caster, aim } = abi.CastDef.read(runtime, at);
    const cast = {
        caster,
        spell: catalog.name('spell', aim.spell) ?? '',
        target: aim.target,
        point: aim.hasPoint ? aim.point : null,
        power: aim.power,
    };
    const changes = hooks.cast?.(world, cast);
    if (changes) {
        const { caster: by, spell, ...rest } = { ...cast, ...changes };
        runtime.frame(() => {
            const changed = world.passCast(by, spell, rest);
            runtime.bytes.copyWithin(at, changed, changed + abi.CastDef.size);
        });
    }
}

const needs = { goTo: 'cell', follow: 'target', flee: 'target', attack: 'target', cast: 'spell' } as const;

function fieldsOf(intent: Intent): { kind: Intent['kind']; spell?: string; target?: Entity; cell?: Cell } {
    const fields = optionsOf<ReturnType<typeof fieldsOf>>(intent, ['kind', 'spell', 'target', 'cell']);
    const needed = (needs as Partial<Record<string, keyof typeof fields>>)[fields.kind];
    return needed && fields[needed] === undefined ? refuse(`the intent '${fields.kind}' needs a '${needed}'`) : fields;
}

function decide<C>(world: World<C>, hooks: WorldHooks<C>, creature: Entity, at: number): void {
    const { runtime, catalog } = world;
    const meant = abi.Intent.read(runtime, at);
    const intent = {
        ...meant,
        kind: wordOf(abi.intentKindNames, meant.kind),
        spell: catalog.name('spell', meant.spell),
    };
    const chosen = hooks.decide?.(world, creature, intent as Intent);
    if (chosen) {
        const { kind, spell = null, target = 0, cell = meant.cell } = fieldsOf(chosen);
        abi.Intent.write(runtime, at, {
            kind: numberOf(abi.intentKindNames, kind),
            spell: catalog.optionalId('spell', spell),
            target,
            cell: cellOf(cell),
        });
    }
}

export function answerHook<C>(
    world: World<C>,
    hooks: WorldHooks<C>,
    slot: number,
    a: number,
    b: number,
    c: number,
): number {
    switch (slot) {
        case abi.JS_SLOT_DISTANCE:
            return numberFrom('distance', hooks.distance?.(world, a, b));
        case abi.JS_SLOT_SIGHT:
            return hooks.sight?.(world, a, b) ? 1 : 0;
        case abi.JS_SLOT_AREA:
            return writeFound(world, hooks.area?.(world, readArea(world, a)) ?? [], b, c);
        case abi.JS_SLOT_NEIGHBOURS:
            return writeFound(world, hooks.neighbours?.(world, a) ?? [], b, c);
        case abi.JS_SLOT_DAMAGE:
            adjustDamage(world, hooks, a);
            return 0;
        case abi.JS_SLOT_CAST:
            adjustCast(world, hooks, a);
            return 0;
        default:
            decide(world, hooks, a, b);
            return 0;
    }
}
