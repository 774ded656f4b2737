// Reads the declarations of a C header through clang, and lays its structs out for wasm32.
import { execFileSync } from 'node:child_process';

interface Node {
    kind: string;
    name?: string;
    value?: string;
    type?: { qualType: string };
    loc?: object;
    tagUsed?: string;
    completeDefinition?: boolean;
    variadic?: boolean;
    storageClass?: string;
    inner?: Node[];
}

const scalarSizes = {
    void: 0,
    pointer: 4,
    bool: 1,
    char: 1,
    int8_t: 1,
    uint8_t: 1,
    int16_t: 2,
    uint16_t: 2,
    int32_t: 4,
    uint32_t: 4,
    int64_t: 8,
    uint64_t: 8,
    float: 4,
    double: 8,
    ath_entity: 8,
    ath_time: 8,
    ath_amount: 8,
};
export type Scalar = keyof typeof scalarSizes;

export interface Variable {
    name: string;
    /** As the header has it. */
    spelling: string;
    type: Scalar | Struct;
    /** Of an array. */
    length?: number;
}

export interface Struct {
    name: string;
    size: number;
    alignment: number;
    members: (Variable & { offset: number })[];
}

export interface Signature {
    name: string;
    result: Variable;
    parameters: Variable[];
}

export interface Declarations {
    structs: Map<string, Struct>;
    enums: Map<string, Map<string, number>>;
    functions: Map<string, Signature>;
}

export const sizeOf = (type: Scalar | Struct): number => (typeof type === 'string' ? scalarSizes[type] : type.size);
const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;
const childrenOf = (node: Node, kind: string): Node[] => (node.inner ?? []).filter((child) => child.kind === kind);
const valueOf = (node: Node): string | undefined => node.value ?? (node.inner?.[0] && valueOf(node.inner[0]));

class Reader implements Declarations {
    readonly structs = new Map<string, Struct>();
    readonly enums = new Map<string, Map<string, number>>();
    readonly functions = new Map<string, Signature>();
    readonly #aliases = new Map([
        ['_Bool', 'bool'],
        ['int', 'int32_t'],
        ['size_t', 'uint32_t'],
    ]);

    read(node: Node): void {
        const { kind, name } = node;
        const spelling = node.type?.qualType ?? '';
        if (!name) {
            return;
        } else if (kind === 'TypedefDecl' && !/^(struct|enum) /.test(spelling)) {
            this.#aliases.set(name, spelling);
        } else if (kind === 'EnumDecl') {
            this.enums.set(name, constantsOf(node));
        } else if (kind === 'RecordDecl' && node.completeDefinition && node.tagUsed === 'struct') {
            this.structs.set(name, this.#layOut(name, childrenOf(node, 'FieldDecl')));
        } else if (kind === 'FunctionDecl' && !node.variadic && node.storageClass !== 'static') {
            const result = this.#variable('result', spelling.slice(0, spelling.indexOf('(')).trim());
            const parameters = childrenOf(node, 'ParmVarDecl').map((child) => this.#variableOf(child));
            this.functions.set(name, { name, result, parameters });
        }
    }

    #type(spelling: string): Scalar | Struct {
        const name = spelling.replace(/\b(const|struct|enum) /g, '').trim();
        const alias = this.#aliases.get(name);
        const type = name.includes('*')
            ? 'pointer'
            : name in scalarSizes
              ? (name as Scalar)
              : this.enums.has(name)
                ? 'uint32_t'
                : (this.structs.get(name) ?? (alias && this.#type(alias)));
        if (!type) {
            throw new Error(`JavaScript cannot be given the C type '${spelling}'`);
        }
        return type;
    }

    #variable(name: string, spelling: string): Variable {
        const [, item, length] = /^(.*)\[(\d+)]$/.exec(spelling) ?? [];
        return item
            ? { name, spelling, type: this.#type(item), length: Number(length) }
            : { name, spelling, type: this.#type(spelling) };
    }

    #variableOf(node: Node): Variable {
        return this.#variable(node.name ?? '', node.type?.qualType ?? '');
    }

    // The glue asserts each offset, so the compiler has the last word.
    #layOut(name: string, fields: Node[]): Struct {
        const struct: Struct = { name, size: 0, alignment: 1, members: [] };
        for (const member of fields.map((field) => this.#variableOf(field))) {
            const alignment = typeof member.type === 'string' ? sizeOf(member.type) : member.type.alignment;
            const offset = roundUp(struct.size, alignment);
            struct.members.push({ ...member, offset });
            struct.size = offset + sizeOf(member.type) * (member.length ?? 1);
            struct.alignment = Math.max(struct.alignment, alignment);
        }
        struct.size = roundUp(struct.size, struct.alignment);
        return struct;
    }
}

function constantsOf(node: Node): Map<string, number> {
    let previous = -1;
    return new Map(
        childrenOf(node, 'EnumConstantDecl').map((constant) => {
            previous = Number(valueOf(constant) ?? previous + 1);
            return [constant.name ?? '', previous];
        }),
    );
}

// Clang names a file only where it differs from that of the location before.
function lastFile(value: unknown, file: string): string {
    if (typeof value !== 'object' || !value) {
        return file;
    }
    return Object.entries(value).reduce(
        (last, [key, inner]) =>
            key === 'file' ? String(inner) : key === 'includedFrom' ? last : lastFile(inner, last),
        file,
    );
}

/** All that the header and those that it includes from the checkout declare. */
export function readHeader(header: string, checkout: string, flags: string[]): Declarations {
    const dump = execFileSync('clang', [...flags, '-fsyntax-only', '-Xclang', '-ast-dump=json', '-x', 'c', header], {
        encoding: 'utf8',
        maxBuffer: 1 << 28,
    });
    const reader = new Reader();
    let file = '';
    for (const node of (JSON.parse(dump) as Node).inner ?? []) {
        if (lastFile(node.loc, file).startsWith(checkout)) {
            reader.read(node);
        }
        file = lastFile(node, file);
    }
    return reader;
}
