// Writes the TypeScript for a module's functions, structs and enums.
import { returnsBigInt } from './glue.js';
import { type Declarations, type Scalar, type Signature, sizeOf, type Struct, type Variable } from './headers.js';
import { camelCase, capitalised } from './names.js';

// The ends of the names of Memory's getters and setters.
const accessors: Record<Scalar, string> = {
    void: '',
    pointer: 'Uint32',
    bool: 'Bool',
    char: 'Uint8',
    int8_t: 'Int8',
    uint8_t: 'Uint8',
    int16_t: 'Int16',
    uint16_t: 'Uint16',
    int32_t: 'Int32',
    uint32_t: 'Uint32',
    int64_t: 'Long',
    uint64_t: 'Long',
    float: 'Float',
    double: 'Double',
    ath_entity: 'Long',
    ath_time: 'Time',
    ath_amount: 'Amount',
};

const typeName = (name: string): string => capitalised(camelCase(name.replace(/^ath_/, '')));
const isText = ({ type, length }: Variable): boolean => type === 'char' && length !== undefined;

function typeOf(member: Variable): string {
    const { type, length } = member;
    const item = typeof type !== 'string' ? typeName(type.name) : type === 'bool' ? 'boolean' : 'number';
    return isText(member) ? 'string' : length ? `${item}[]` : item;
}

function readOf(member: Variable, at: string): string {
    const { type, length } = member;
    if (length) {
        const item = readOf({ name: '', spelling: '', type }, `${at} + i * ${sizeOf(type)}`);
        return isText(member) ? `m.string(${at})` : `Array.from({ length: ${length} }, (_, i) => ${item})`;
    }
    return typeof type === 'string' ? `m.get${accessors[type]}(${at})` : `${typeName(type.name)}.read(m, ${at})`;
}

function writeOf({ name, type, length }: Variable, at: string, value: string): string {
    if (length) {
        const item = writeOf({ name, spelling: '', type }, `${at} + i * ${sizeOf(type)}`, 'item');
        return `${value}.slice(0, ${length}).forEach((item, i) => { ${item}; })`;
    }
    return typeof type === 'string'
        ? `m.set${accessors[type]}(${at}, ${value})`
        : `${typeName(type.name)}.write(m, ${at}, ${value})`;
}

function structOf({ name, size, members }: Struct): string {
    const type = typeName(name);
    const keyed = members.map((member) => ({ ...member, key: camelCase(member.name), at: `at + ${member.offset}` }));
    const writes = keyed
        .filter((member) => !isText(member))
        .map(({ key, at, ...member }) => `if (v.${key} !== undefined) ${writeOf(member, at, `v.${key}`)};`);
    return `export interface ${type} { ${keyed.map((member) => `${member.key}: ${typeOf(member)};`).join(' ')} }
export const ${type}: Layout<${type}> = {
    size: ${size},
    offsets: { ${keyed.map(({ key, offset }) => `${key}: ${offset}`).join(', ')} },
    read: (m, at) => ({ ${keyed.map((member) => `${member.key}: ${readOf(member, member.at)}`).join(', ')} }),
    write(m, at, v) { ${writes.join(' ')} },
};`;
}

// The first constant may stand apart, as ATH_ACCEPTED does from the ATH_REFUSED_ ones.
function wordsOf(constants: string[]): string[] {
    const rest = constants.length > 2 ? constants.slice(1) : constants;
    let prefix = rest[0] ?? '';
    while (prefix && !(prefix.endsWith('_') && rest.every((constant) => constant.startsWith(prefix)))) {
        prefix = prefix.slice(0, -1);
    }
    return constants.map((constant) =>
        camelCase(constant.slice(constant.startsWith(prefix) ? prefix.length : constant.indexOf('_') + 1)),
    );
}

function enumOf(name: string, constants: Map<string, number>): string {
    const lines = [...constants].map(([constant, value]) => `export const ${constant} = ${value};`);
    if ([...constants.values()].every((value, nth) => value === nth)) {
        const words = wordsOf([...constants.keys()].filter((constant) => !constant.endsWith('_COUNT')));
        const list = `${camelCase(name.replace(/^ath_/, ''))}Names`;
        lines.push(`export const ${list} = ${JSON.stringify(words)} as const;`);
        lines.push(`export type ${typeName(name)} = (typeof ${list})[number];`);
    }
    return lines.join('\n');
}

function methodOf(signature: Signature): string {
    const { type } = signature.result;
    const parameters = signature.parameters.map(({ name }) => `${camelCase(name)}_: number`);
    if (typeof type !== 'string') {
        return `    ${signature.name}: (${[...parameters, 'result: number'].join(', ')}) => void;`;
    }
    const result = type === 'void' ? 'void' : returnsBigInt(signature) ? 'bigint' : 'number';
    return `    ${signature.name}: (${parameters.join(', ')}) => ${result};`;
}

/** `source` is the path from the written file to the package's source. */
export function writeAbi({ structs, enums, functions }: Declarations, source: string): string {
    return [
        `import type { Layout } from '${source}/memory.js';`,
        ...[...enums].map(([name, constants]) => enumOf(name, constants)),
        ...[...structs.values()].map(structOf),
        '/** A struct is passed by its address, and returned through one more parameter. */',
        'export interface Exports {',
        ...[...functions.values()].map(methodOf),
        '}',
        '',
    ].join('\n');
}
