// Sources of content. Each hands the library the nodes of a document in reading order.
import { describe } from './errors.js';
import * as abi from './generated/abi.js';

/** Adds one of the nodes of athanor/tree.h. False once there is no use in going on. */
export type AddNode = (node: number, text: string, line: number, column: number) => boolean;
export type Tape = Parameters<AddNode>[];

export interface Source {
    /** Shown in diagnostics. Includes are relative to it, and find other sources by it. */
    readonly path: string;
    build(add: AddNode): void;
    /** Fetches a file that this one includes, if no source of the load has that path. */
    readonly fetch?: (path: string) => Source | undefined;
    /** For a source without lines: the keys that lead to the node that was given this line. */
    readonly keysAt?: (line: number) => string;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
    return Object.prototype.toString.call(value) === '[object Object]';
}

export function tapeSource(path: string, tape: Tape): Source {
    return { path, build: (add) => void tape.every((node) => add(...node)) };
}

export const LARGEST_FILE = 32 << 20;
export const TOO_LARGE = `a file can be at most ${LARGEST_FILE >> 20} MiB`;

/** Stands for a file that cannot be read. */
export function refusal(path: string, message: string): Source {
    return tapeSource(path, [[abi.ATH_TREE_ERROR, message, 0, 0]]);
}

class ObjectSource implements Source {
    // For each node, counted from 1: the one that holds it, and its key there.
    #parents: number[] = [];
    #keys: (string | number)[] = [];

    constructor(
        readonly document: object,
        readonly path: string,
    ) {}

    build(add: AddNode): void {
        this.#parents = [0];
        this.#keys = [''];
        this.#add(add, this.document, 0, '');
    }

    readonly keysAt = (line: number): string => {
        let keys = '';
        for (let node = line; node > 1; node = this.#parents[node] ?? 0) {
            const key = this.#keys[node] ?? '';
            keys = (typeof key === 'number' ? `[${key}]` : `.${key}`) + keys;
        }
        return keys.replace(/^\./, '');
    };

    // The library's limit on nesting stops an object that holds itself.
    #add(add: AddNode, value: unknown, parent: number, key: string | number): boolean {
        const line = this.#parents.push(parent) - 1;
        const node = (kind: number, text = ''): boolean => add(kind, text, line, 1);
        this.#keys.push(key);
        if (typeof key === 'string' && parent && !node(abi.ATH_TREE_STRING, key)) {
            return false;
        }
        if (typeof value === 'string') {
            return node(abi.ATH_TREE_STRING, value);
        }
        if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint') {
            return node(abi.ATH_TREE_PLAIN, String(value));
        }
        if (Array.isArray(value)) {
            const addItem = (item: unknown, nth: number): boolean => this.#add(add, item, line, nth);
            return node(abi.ATH_TREE_LIST) && Array.from(value).every(addItem) && node(abi.ATH_TREE_END);
        }
        if (isPlainObject(value)) {
            const addPair = ([name, inner]: [string, unknown]): boolean =>
                inner === undefined || this.#add(add, inner, line, name);
            return node(abi.ATH_TREE_MAP) && Object.entries(value).every(addPair) && node(abi.ATH_TREE_END);
        }
        return value === null
            ? node(abi.ATH_TREE_NULL)
            : node(abi.ATH_TREE_ERROR, `content is plain data, and cannot hold ${describe(value).slice(0, 60)}`);
    }
}

/** Content whose shape the compiler does not know, such as parsed JSON, or that others are to include by `path`. */
export function data(document: object, path = 'content'): Source {
    return new ObjectSource(document, path);
}
