// The library's field tables, as objects. Values are read and written by these, and types are generated from them.
import { wordOf } from './errors.js';
import * as abi from './generated/abi.js';
import type { Memory } from './memory.js';

export interface Field {
    name: string;
    offset: number;
    /** Of one item, if it is a list. */
    size: number;
    type: abi.Type;
    /** Of a reference or a part. */
    kind: abi.Kind;
    shape: Shape | undefined;
    choices: string[];
    initial: number;
    initialText: string;
    help: string;
    isList: boolean;
    isKeyed: boolean;
    isRequired: boolean;
    isShorthand: boolean;
    isInline: boolean;
    /** Whether content can write it. */
    isWritten: boolean;
}

export interface Shape {
    size: number;
    isTuple: boolean;
    fields: Field[];
}

function readChoices(memory: Memory, at: number): string[] {
    const choices: string[] = [];
    for (let text; at && (text = memory.getUint32(at + 4 * choices.length));) {
        choices.push(memory.string(text));
    }
    return choices;
}

function readField(memory: Memory, at: number): Field {
    const field = abi.Field.read(memory, at);
    const has = (flags: number): boolean => (field.flags & flags) === flags;
    const type = wordOf(abi.typeNames, field.type);
    return {
        name: memory.string(field.name),
        offset: field.offset,
        size: memory.c.ath_field_size(at),
        type,
        kind: wordOf(abi.kindNames, field.kind),
        shape: type === 'struct' ? readShape(memory, field.shape) : undefined,
        choices: readChoices(memory, field.choices),
        initial: field.initial,
        initialText: memory.string(field.initialText),
        help: memory.string(field.help),
        isList: has(abi.ATH_FIELD_LIST),
        isKeyed: has(abi.ATH_FIELD_KEYED),
        isRequired: has(abi.ATH_FIELD_REQUIRED),
        isShorthand: has(abi.ATH_FIELD_SHORTHAND),
        isInline: has(abi.ATH_FIELD_INLINE),
        isWritten: memory.c.ath_field_is_written(at) !== 0,
    };
}

export function readShape(memory: Memory, at: number): Shape {
    if (!at) {
        return { size: 0, isTuple: false, fields: [] };
    }
    const { size, flags, fields, fieldCount } = abi.Shape.read(memory, at);
    const all = memory.readAll({ size: abi.Field.size, read: readField }, fields, fieldCount);
    return {
        size,
        isTuple: (flags & abi.ATH_SHAPE_TUPLE) !== 0,
        fields: all.filter(({ type }) => type !== 'pointer' && type !== 'place'),
    };
}

/** Leaves out the simulation's own bookkeeping: state that has no help text, beside fields that content writes. */
export function shownFields({ fields }: Shape): Field[] {
    return fields.some((field) => field.isWritten) ? fields.filter((field) => field.isWritten || field.help) : fields;
}

/** The field that stands for the whole value, as in `material: 'wood'`. */
export function bareField(shape: Shape): Field | undefined {
    const [first, second] = shownFields(shape);
    return first?.isShorthand && !second ? first : undefined;
}

/** What follows the key in an entry of a keyed list. */
export function entryFields(shape: Shape): Field[] {
    return shownFields(shape).slice(1);
}
