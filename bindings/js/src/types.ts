// The types that the generated ones are built on, and those that follow from a game's own declarations.
import type {
    Components,
    ReadOnlyComponent,
    Sections,
    WrittenComponents,
    WrittenConditions,
    WrittenEffects,
} from './generated/types.js';

/** 0 is no entity. Each world has its own numbers, and reuses none unless a restore or a copy takes it back in time. */
export type Entity = number;

export interface Cell {
    x: number;
    y: number;
}

export interface Point {
    x: number;
    y: number;
    z: number;
}

/** A point whose height may be left out. */
export type Place = Cell & { z?: number };

/** Free-form data. */
export type Doc = null | boolean | number | string | readonly Doc[] | { readonly [key: string]: Doc };

/** Seconds, or text such as '3 turns' or '250ms'. */
export type Duration = number | string;

export type OneOrMany<T> = T | readonly T[];

/** A value of which any field may be left out, at any depth. */
export type Patch<T> = [Doc] extends [T]
    ? T
    : T extends readonly (infer Item)[]
      ? readonly Patch<Item>[]
      : T extends object
        ? { [K in keyof T]?: Patch<T[K]> }
        : T;

// In what follows, C maps the names of the game's own components to their values.

export type ComponentName<C> = (keyof Components | keyof C) & string;
export type WritableName<C> = Exclude<ComponentName<C>, ReadOnlyComponent>;
export type Value<C, K> = K extends keyof Components ? Components[K] : K extends keyof C ? C[K] : never;
export type Patches<C> = { [K in WritableName<C>]?: Patch<Value<C, K>> };

type WrittenValue<T> = Patch<T> | (T extends Components['health'] ? number : never);

/** Components as content writes them. `true` gives the defaults; `null` and `false` take one away. */
export type Parts<C> = { [K in keyof WrittenComponents<C>]?: WrittenComponents<C>[K] | boolean | null } & {
    [K in keyof C]?: WrittenValue<C[K]> | boolean | null;
};

export type Prefab<C = unknown> = Parts<C> & { extends?: string };

// Other names are those of the game's own effects and conditions, which the load checks.
export type Effect<C = unknown> = string | (Partial<WrittenEffects<C>> & Record<string, unknown>);
export type Condition<C = unknown> = string | (Partial<WrittenConditions<C>> & Record<string, unknown>);

/** What a content file holds, as an object. */
export interface ContentData<C = unknown> extends Sections<C> {
    include?: OneOrMany<string>;
    constants?: Readonly<Record<string, Readonly<Record<string, Doc>>>>;
    components?: ComponentTypes;
    prefabs?: Readonly<Record<string, Prefab<C>>>;
}

interface Scalars {
    bool: boolean;
    int: number;
    float: number;
    amount: number;
    time: number;
    instant: number;
    string: string;
    entity: Entity;
    doc: Doc;
}

type Reference =
    | 'material'
    | 'spell'
    | 'prefab'
    | 'damageType'
    | 'component'
    | 'status'
    | 'faction'
    | 'reaction'
    | 'attribute'
    | 'tag'
    | 'stage';

/** The type of a field, as in the `components` section of content. */
export type FieldType =
    | keyof Scalars
    | Reference
    | readonly [FieldType]
    | { type: FieldType; default?: number | string | boolean; min?: number; max?: number }
    | { type: 'enum'; values: readonly string[]; default?: string }
    | { type: 'struct'; fields: FieldTypes }
    | FieldTypes;

export interface FieldTypes {
    readonly [name: string]: FieldType;
}

export type ComponentTypes = Readonly<Record<string, FieldType | 'pool'>>;

export type FieldValues<F> = { -readonly [K in keyof F]: FieldValue<F[K]> };

export type FieldValue<T> = T extends keyof Scalars
    ? Scalars[T]
    : T extends Reference
      ? string | null
      : T extends readonly [infer Item]
        ? (Item extends Reference ? string : FieldValue<Item>)[]
        : T extends { type: 'enum'; values: readonly (infer Word)[] }
          ? Word
          : T extends { type: 'struct'; fields: infer F }
            ? FieldValues<F>
            : T extends { type: infer Inner }
              ? FieldValue<Inner>
              : FieldValues<T>;

type OneValue =
    | string
    | readonly unknown[]
    | ({ type: unknown } & (
          { default: unknown } | { min: unknown } | { max: unknown } | { values: unknown } | { fields: unknown }
      ));

export type ComponentValue<T> = T extends 'tag'
    ? true
    : T extends 'pool'
      ? Components['health']
      : T extends OneValue
        ? FieldValue<T>
        : FieldValues<T>;

/** The `C` of a game that declares these components. */
export type ComponentValues<T> = { -readonly [K in keyof T]: ComponentValue<T[K]> };
