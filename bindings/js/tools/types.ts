// Writes the types of components, content and events, from the field tables of a running module.
import { Catalog } from '../src/catalog.js';
import { eventKindNames, type Kind, KindInfo, kindNames } from '../src/generated/abi.js';
import { instantiate } from '../src/runtime.js';
import { bareField, entryFields, type Field, readShape, type Shape, shownFields } from '../src/shapes.js';
import { capitalised, unionOf } from './names.js';

const commentOf = (help: string): string => (help ? `/** ${help.replaceAll('*/', '* /')} */ ` : '');
const memberOf = (field: { name: string; help: string }, mark: string, type: string): string =>
    `${commentOf(field.help)}${JSON.stringify(field.name)}${mark}: ${type};`;

// Values, as a world gives them.

function valueOfItem(field: Field): string {
    switch (field.type) {
        case 'bool':
            return 'boolean';
        case 'string':
            return 'string';
        case 'enum':
            return unionOf(field.choices);
        case 'ref':
            return field.isRequired || field.isList ? 'string' : 'string | null';
        case 'entity':
            return 'Entity';
        case 'doc':
            return 'Doc';
        case 'part':
            return 'Record<string, unknown>';
        case 'struct':
            return field.shape ? valueOfFields(shownFields(field.shape)) : 'never';
        default:
            return 'number';
    }
}

function valueOfField(field: Field): string {
    if (!field.isKeyed) {
        return field.isList ? `(${valueOfItem(field)})[]` : valueOfItem(field);
    }
    const [only, ...more] = field.shape ? entryFields(field.shape) : [];
    return `Record<string, ${!only ? 'unknown' : more.length ? valueOfFields([only, ...more]) : valueOfField(only)}>`;
}

function valueOfFields(fields: Field[]): string {
    return `{ ${fields.map((field) => memberOf(field, '', valueOfField(field))).join(' ')} }`;
}

function valueOfShape(shape: Shape): string {
    const bare = bareField(shape);
    return bare ? valueOfField(bare) : shape.fields.length ? valueOfFields(shownFields(shape)) : 'true';
}

// Values, as content writes them. Nothing is required, since a prefab or a stage may inherit it.

function writtenItem(field: Field): string {
    switch (field.type) {
        case 'time':
            return 'Duration';
        case 'string':
            return 'string | number';
        case 'int':
            return ['number', ...field.choices.map((choice) => JSON.stringify(choice))].join(' | ');
        case 'ref':
            return !field.isInline
                ? 'string'
                : `string | ${field.kind === 'prefab' ? 'Prefab' : `${capitalised(field.kind)}Def`}<C>`;
        case 'part':
            return field.kind === 'component' ? 'Parts<C>' : `${capitalised(field.kind)}<C>`;
        case 'struct':
            return field.shape ? writtenShape(field.shape) : 'never';
        default:
            return valueOfItem(field);
    }
}

function writtenField(field: Field): string {
    if (!field.isKeyed) {
        return field.isList ? `OneOrMany<${writtenItem(field)}>` : writtenItem(field);
    }
    if (!field.shape) {
        return writtenItem(field);
    }
    const [only, ...more] = entryFields(field.shape);
    const entry = only && !more.length ? writtenField(only) : writtenShape(field.shape);
    return `Readonly<Record<string, ${entry} | null>>`;
}

function writtenShape(shape: Shape, common: Field[] = []): string {
    const fields = shape.fields.filter((field) => field.isWritten);
    const short = fields.find((field) => field.isShorthand);
    if (short && shape.fields.length === 1 && (short.isKeyed || short.type === 'doc')) {
        return writtenField(short);
    }
    const members = [...fields, ...common]
        .map((field) => memberOf(field, '?', `${writtenField(field)} | null`))
        .join(' ');
    return [
        members ? `{ ${members} }` : 'Record<string, never>',
        ...(short ? [writtenField(short)] : []),
        ...(shape.isTuple ? [`readonly (${[...new Set(fields.map(writtenField))].join(' | ')})[]`] : []),
    ].join(' | ');
}

const interfaceOf = (name: string, members: string[]): string =>
    `export interface ${name} {\n${members.map((member) => `    ${member}\n`).join('')}}`;

export async function writeTypes(wasm: Uint8Array<ArrayBuffer>): Promise<string> {
    const runtime = await instantiate(wasm);
    const catalog = new Catalog(runtime, false);
    const { c } = runtime;
    const { address } = catalog;
    const kinds = kindNames.map((kind, number) => {
        const info = runtime.receive(KindInfo, (result) => c.ath_describe_kind(address, number, result));
        return { kind, ...info, section: runtime.string(info.section), type: `${capitalised(kind)}Def` };
    });
    const defined = kinds.filter(({ kind, shape }) => shape && kind !== 'prefab' && kind !== 'periodic');
    const registered = (kind: Kind) =>
        catalog.names(kind).map((name, nth) => {
            const help = runtime.string(c.ath_help_of(address, kindNames.indexOf(kind), nth + 1));
            return { name, id: nth + 1, help, shape: catalog.shape(kind, nth + 1) };
        });
    const actions = (kind: Kind): string[] => {
        const common = readShape(runtime, kinds[kindNames.indexOf(kind)]?.commonKeys ?? 0).fields;
        return registered(kind).map((each) => memberOf(each, '', writtenShape(each.shape, common)));
    };
    const components = registered('component');
    const readOnly = components.filter(({ id }) => c.ath_is_read_only(address, id));
    const writable = components
        .filter((each) => !readOnly.includes(each))
        .flatMap((each) => [each, { ...each, name: runtime.string(c.ath_alias_of(address, each.id)) }])
        .filter(({ name }) => name);
    return [
        `import type { Condition, Doc, Duration, Effect, Entity, OneOrMany, Parts, Prefab } from '../types.js';`,
        '/** The built-in components, as a world gives them. */',
        interfaceOf(
            'Components',
            components.map((each) => memberOf(each, '', valueOfShape(each.shape))),
        ),
        `export type ReadOnlyComponent = ${unionOf(readOnly.map(({ name }) => name))};`,
        '/** Definitions, as loaded content gives them. */',
        interfaceOf(
            'Definitions',
            defined.map(({ kind, shape }) => `${kind}: ${valueOfShape(readShape(runtime, shape))};`),
        ),
        interfaceOf(
            'WrittenComponents<C>',
            writable.map((each) => memberOf(each, '', writtenShape(each.shape))),
        ),
        interfaceOf('WrittenEffects<C>', actions('effect')),
        interfaceOf('WrittenConditions<C>', actions('condition')),
        ...defined.map(
            ({ type, shape }) => `export type ${type}<C = unknown> = ${writtenShape(readShape(runtime, shape))};`,
        ),
        interfaceOf('Sections<C>', [
            `settings?: ${writtenShape(readShape(runtime, c.ath_settings_shape()))};`,
            ...defined
                .filter(({ section }) => section)
                .map(({ section, type }) => `${section}?: Readonly<Record<string, ${type}<C>>>;`),
        ]),
        '/** The kind of definition that each kind of event names. */',
        interfaceOf(
            'EventTopics',
            eventKindNames.map((name, nth) => {
                const kind = kindNames[c.ath_event_what(nth)];
                return `${name}: ${kind ? `'${kind}'` : 'never'};`;
            }),
        ),
        '',
    ].join('\n');
}
