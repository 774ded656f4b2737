// Values in a module's memory to plain objects and back, by their field tables.
import type { Catalog } from './catalog.js';
import { describe, refuse } from './errors.js';
import * as abi from './generated/abi.js';
import { bareField, entryFields, type Field, type Shape, shownFields } from './shapes.js';
import { isPlainObject } from './sources.js';
import type { Doc } from './types.js';

/** `world` holds the value's strings and lists; it is 0 for a value in content. */
export interface Codec {
    read: (at: number, world: number) => unknown;
    /** Leaves alone the fields that are not given. */
    write: (at: number, value: unknown, world: number) => void;
}

const DEEPEST_DOC = 64;

const isRecord = (value: unknown): value is Record<string, unknown> =>
    typeof value === 'object' && value !== null && !Array.isArray(value);

function mismatch(path: string, wanted: string, value: unknown): never {
    return refuse(`${path} must be ${wanted}, not ${describe(value)}`);
}

export class Codecs {
    readonly #catalog: Catalog;

    constructor(catalog: Catalog) {
        this.#catalog = catalog;
    }

    ofShape(shape: Shape, path: string): Codec {
        const bare = bareField(shape);
        if (bare) {
            return this.#member(bare, path);
        }
        if (shape.fields.length) {
            return this.ofFields(shownFields(shape), path);
        }
        return {
            read: () => true,
            write: (_, value) => value === true || mismatch(path, 'true, since it is a tag', value),
        };
    }

    #member(field: Field, path: string): Codec {
        const { offset } = field;
        const { read, write } = this.ofField(field, path);
        return offset
            ? {
                  read: (at, world) => read(at + offset, world),
                  write: (at, value, world) => {
                      write(at + offset, value, world);
                  },
              }
            : { read, write };
    }

    /** Takes the address of the member. */
    ofField(field: Field, path: string): Codec {
        return field.isKeyed
            ? this.#keyed(field, path)
            : field.isList
              ? this.#list(field, path)
              : this.#item(field, path);
    }

    ofFields(fields: Field[], path: string): Codec {
        const members = fields.map((field) => ({ ...field, ...this.ofField(field, `${path}.${field.name}`) }));
        const named = new Map(members.map((member) => [member.name, member]));
        const blank = Object.fromEntries<unknown>(members.map(({ name }) => [name, null]));
        return {
            read(at, world) {
                const value = { ...blank };
                for (const { name, offset, read } of members) {
                    value[name] = read(at + offset, world);
                }
                return value;
            },
            write(at, value, world) {
                const given = isRecord(value) ? value : mismatch(path, 'an object', value);
                for (const key of Object.keys(given)) {
                    const member =
                        named.get(key) ??
                        refuse(`${path} has no field ${describe(key)}; its fields are ${[...named.keys()].join(', ')}`);
                    if (given[key] !== undefined) {
                        member.write(at + member.offset, given[key], world);
                    }
                }
            },
        };
    }

    #item(field: Field, path: string): Codec {
        const catalog = this.#catalog;
        const { runtime } = catalog;
        const number = (value: unknown): number =>
            typeof value === 'number' ? value : mismatch(path, 'a number', value);
        const whole = (value: unknown, limit: number): number =>
            Number.isInteger(value) && Math.abs(value as number) <= limit
                ? (value as number)
                : mismatch(path, `a whole number up to ${limit}`, value);
        const text = (value: unknown): string =>
            typeof value === 'string' ? value : mismatch(path, 'a string', value);
        const codec = (read: Codec['read'], write: Codec['write']): Codec => ({ read, write });
        switch (field.type) {
            case 'bool':
                return codec(
                    (at) => runtime.getBool(at),
                    (at, value) =>
                        runtime.setBool(
                            at,
                            typeof value === 'boolean' ? value : mismatch(path, 'true or false', value),
                        ),
                );
            case 'int':
                return codec(
                    (at) => runtime.getInt32(at),
                    (at, value) => runtime.setInt32(at, whole(value, 2 ** 31 - 1)),
                );
            case 'long':
            case 'entity':
                return codec(
                    (at) => runtime.getLong(at),
                    (at, value) => runtime.setLong(at, whole(value, 2 ** 53)),
                );
            case 'float':
                return codec(
                    (at) => runtime.getFloat(at),
                    (at, value) => runtime.setFloat(at, number(value)),
                );
            case 'amount':
                return codec(
                    (at) => runtime.getAmount(at),
                    (at, value) => runtime.setAmount(at, number(value)),
                );
            case 'time':
                return codec(
                    (at) => runtime.getTime(at),
                    (at, value) => runtime.setTime(at, number(value)),
                );
            case 'enum':
                return codec(
                    (at) => field.choices[runtime.getInt32(at)],
                    (at, value) => {
                        const nth = field.choices.indexOf(value as string);
                        runtime.setInt32(
                            at,
                            nth >= 0 ? nth : mismatch(path, `one of ${field.choices.join(', ')}`, value),
                        );
                    },
                );
            case 'string':
                return codec(
                    (at, world) => this.#string(runtime.getUint32(at), world),
                    (at, value, world) => runtime.setUint32(at, this.#makeString(text(value), world)),
                );
            case 'ref':
                return codec(
                    (at) => catalog.name(field.kind, runtime.getUint32(at)),
                    (at, value) => runtime.setUint32(at, value === null ? 0 : catalog.id(field.kind, text(value))),
                );
            case 'doc':
                return codec(
                    (at, world) => this.#readDoc(at, world),
                    (at, value, world) => this.#writeDoc(at, value, world, path, 0),
                );
            case 'part':
                return codec(
                    (at, world) => this.#readPart(field, at, world),
                    () => refuse(`only content can write ${path}`),
                );
            default:
                return this.ofFields(field.shape ? shownFields(field.shape) : [], path);
        }
    }

    #list(field: Field, path: string, item = this.#item(field, `${path}[]`)): Codec {
        const { runtime } = this.#catalog;
        return {
            read: (at, world) =>
                this.#items(runtime.getUint32(at), field.size, world, (each) => item.read(each, world)),
            write: (at, value, world) => {
                const items: unknown[] = Array.isArray(value) ? value : mismatch(path, 'an array', value);
                const list = this.#makeList(items, field.size, world, (each, given) => {
                    this.#setDefaults(field.shape, each, world);
                    item.write(each, given, world);
                });
                runtime.setUint32(at, list);
            },
        };
    }

    #keyed(field: Field, path: string): Codec {
        const list = this.#list(field, path, field.shape && this.#entry(field.shape, path));
        return {
            read(at, world) {
                const items = list.read(at, world) as (object | [string, unknown])[];
                return Object.fromEntries(
                    items.flatMap((item) => (field.shape ? [item] : Object.entries(item))) as [string, unknown][],
                );
            },
            write(at, value, world) {
                list.write(at, Object.entries(isRecord(value) ? value : mismatch(path, 'an object', value)), world);
            },
        };
    }

    // As a pair of key and value.
    #entry(shape: Shape, path: string): Codec | undefined {
        const [first] = shape.fields;
        const [only, ...more] = entryFields(shape);
        if (!first || !only) {
            return undefined;
        }
        const key = this.#member(first, path);
        const rest = more.length ? this.ofFields([only, ...more], `${path}[]`) : this.#member(only, `${path}[]`);
        return {
            read: (at, world) => [key.read(at, world), rest.read(at, world)],
            write(at, pair, world) {
                const [name, value] = pair as [string, unknown];
                key.write(at, name, world);
                rest.write(at, value, world);
            },
        };
    }

    #setDefaults(shape: Shape | undefined, at: number, world: number): void {
        for (const field of shape?.fields.filter(({ isList }) => !isList) ?? []) {
            const { type, initial, initialText } = field;
            const isText = type === 'string' || type === 'ref';
            this.#setDefaults(field.shape, at + field.offset, world);
            if (isText ? initialText : initial) {
                const value = isText
                    ? initialText
                    : type === 'enum'
                      ? field.choices[initial]
                      : type === 'bool' || initial;
                this.#item(field, field.name).write(at + field.offset, value, world);
            }
        }
    }

    #readPart(field: Field, at: number, world: number): object {
        const catalog = this.#catalog;
        const { kind, value, onSource, because } = abi.Part.read(catalog.runtime, at);
        const { read } = catalog.codec(field.kind, kind);
        const [given = null] = this.#items(value, 0, world, (item) => read(item, world));
        const side = onSource ? 'source' : 'target';
        const common = { effect: { to: side }, condition: { of: side, because: this.#string(because, world) } };
        return {
            [catalog.name(field.kind, kind) ?? '']: given,
            ...(field.kind === 'effect' || field.kind === 'condition' ? common[field.kind] : {}),
        };
    }

    #readDoc(at: number, world: number): Doc {
        const { runtime } = this.#catalog;
        const doc = abi.Doc.read(runtime, at);
        const children = <T>(read: (child: number) => T): T[] => this.#items(doc.children, abi.Doc.size, world, read);
        const keyOf = (child: number): string => this.#string(abi.Doc.read(runtime, child).key, world);
        switch (doc.type) {
            case abi.ATH_DOC_STRING:
                return this.#string(doc.text, world);
            case abi.ATH_DOC_SCALAR:
                return this.#scalar(this.#string(doc.text, world));
            case abi.ATH_DOC_LIST:
                return children((child) => this.#readDoc(child, world));
            case abi.ATH_DOC_MAP:
                return Object.fromEntries(children((child) => [keyOf(child), this.#readDoc(child, world)] as const));
            default:
                return null;
        }
    }

    #scalar(text: string): Doc {
        const { runtime } = this.#catalog;
        return runtime.frame(() => {
            const number = runtime.reserve(8);
            const isNumber = runtime.c.ath_parse_number(runtime.text(text), number);
            return isNumber ? runtime.getDouble(number) : text === 'true' || (text !== 'false' && text);
        });
    }

    #writeDoc(at: number, value: unknown, world: number, path: string, depth: number): void {
        const { runtime } = this.#catalog;
        const doc = { type: abi.ATH_DOC_NULL, text: 0, children: 0 };
        if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
            doc.type = typeof value === 'string' ? abi.ATH_DOC_STRING : abi.ATH_DOC_SCALAR;
            doc.text = this.#makeString(String(value), world);
        } else if (depth === DEEPEST_DOC) {
            refuse(`${path} nests too deep, or holds itself`);
        } else if (Array.isArray(value) || isPlainObject(value)) {
            const isList = Array.isArray(value);
            doc.type = isList ? abi.ATH_DOC_LIST : abi.ATH_DOC_MAP;
            doc.children = this.#makeList(Object.entries(value), abi.Doc.size, world, (child, [key, inner]) => {
                abi.Doc.write(runtime, child, { key: isList ? 0 : this.#makeString(key, world) });
                this.#writeDoc(child, inner, world, path, depth + 1);
            });
        } else if (value !== null && value !== undefined) {
            mismatch(path, 'data that JSON could hold', value);
        }
        abi.Doc.write(runtime, at, doc);
    }

    #string(text: number, world: number): string {
        const { runtime } = this.#catalog;
        if (!text) {
            return '';
        }
        return runtime.string(
            world ? runtime.c.ath_string(world, text) : runtime.c.ath_content_string(this.#catalog.address, text),
        );
    }

    #items<T>(list: number, size: number, world: number, read: (at: number) => T): T[] {
        const { runtime } = this.#catalog;
        return runtime.frame(() => {
            const count = runtime.reserve(4);
            const at = world
                ? runtime.c.ath_items(world, list, count)
                : runtime.c.ath_content_items(this.#catalog.address, list, count);
            return runtime.readAll({ size, read: (_, item) => read(item) }, at, runtime.getUint32(count));
        });
    }

    #makeString(text: string, world: number): number {
        const { runtime } = this.#catalog;
        return runtime.frame(() => runtime.c.ath_make_string(world, runtime.text(text)) >>> 0);
    }

    #makeList<T>(items: T[], size: number, world: number, write: (at: number, item: T) => void): number {
        const { runtime } = this.#catalog;
        return runtime.frame(() => {
            const at = runtime.reserve(items.length * size);
            runtime.clear(at, items.length * size);
            for (const [nth, item] of items.entries()) {
                write(at + nth * size, item);
            }
            return runtime.c.ath_make_list(world, at, items.length, size) >>> 0;
        });
    }
}
