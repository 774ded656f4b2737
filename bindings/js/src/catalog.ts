// The library's side of content: its loads, its names and its field tables. Worlds share it.
import { type Codec, Codecs } from './codecs.js';
import { AthanorError, describe, type Diagnostic, numberOf, refuse, wordOf } from './errors.js';
import * as abi from './generated/abi.js';
import { stockTapes } from './generated/stock.js';
import { Memory } from './memory.js';
import type { Runtime } from './runtime.js';
import { readShape, type Shape } from './shapes.js';
import { type Source, tapeSource } from './sources.js';

const MOST_REASONS = 4096;

export interface Component extends Codec {
    id: number;
    shape: Shape;
}

class Known {
    readonly ids = new Map<string, number>();
    readonly names: (string | null)[] = [null];
    readonly codecs: Codec[] = [];

    constructor(readonly number: number) {}
}

const nothingKnown = (): Record<abi.Kind, Known> =>
    Object.fromEntries(abi.kindNames.map((kind, number) => [kind, new Known(number)])) as Record<abi.Kind, Known>;

export const stockSources = (): Map<string, Source> =>
    new Map(Object.entries(stockTapes()).map(([path, tape]) => [path, tapeSource(path, tape)]));

/** Answers a reader hook. */
export function buildTree(runtime: Runtime, tree: number, source: Source | undefined): void {
    runtime.frame(() => {
        // A file can have millions of nodes. They share one buffer, which doubles for a text that does not fit.
        let [at, room] = [0, 0];
        const add = (node: number, text: string, line: number, column: number): boolean => {
            if (Memory.sizeOfText(text) > room) {
                room = Math.max(2 * room, Memory.sizeOfText(text));
                at = runtime.reserve(room);
            }
            return runtime.c.ath_tree_add(tree, node, at, runtime.encode(text, at), line, column) !== 0;
        };
        if (source) {
            source.build(add);
        } else {
            add(abi.ATH_TREE_ERROR, 'this file was not found; give it to the same load(), under this path', 0, 0);
        }
    });
}

export class Catalog {
    readonly address: number;
    readonly codecs = new Codecs(this);
    /** Contents that only hold field tables which this one has registered. */
    readonly lenders: Catalog[] = [];
    #known = nothingKnown();
    #components = new Map<string, Component>();
    #holders = 1;
    readonly #reader: number;
    #reading = new Map<string, Source>();
    #fetchers = new Set<Source['fetch']>();
    readonly #keyFinders = new Map<string, Source['keysAt']>();
    readonly #reasons = new Map<string, number>();

    constructor(
        readonly runtime: Runtime,
        stock: boolean,
    ) {
        const { c } = runtime;
        this.#reading = stock ? stockSources() : this.#reading;
        this.#reader = runtime.lend((tree, path) => this.#read(tree, runtime.string(path)));
        const def = { stock, reader: { read: runtime.functions.reader.read, user: this.#reader } };
        this.address = runtime.frame(() =>
            c.ath_create_content(runtime.pass(abi.ContentDef, def, c.ath_default_content_def)),
        );
        this.#reading.clear();
        if (!this.address) {
            runtime.takeBack(this.#reader);
            runtime.rethrow();
            throw new AthanorError('memory', 'there is no room for more content');
        }
    }

    hold(): void {
        this.#holders++;
    }

    release(): void {
        if (--this.#holders === 0) {
            this.runtime.c.ath_destroy_content(this.address);
            this.runtime.takeBack(this.#reader);
            this.#reasons.forEach((text) => this.runtime.c.js_free(text));
            this.lenders.forEach((lender) => lender.release());
        }
    }

    load(sources: readonly Source[]): Diagnostic[] {
        const { runtime } = this;
        this.#reading = new Map(sources.map((source) => [source.path, source]));
        this.#fetchers = new Set(sources.map((source) => source.fetch));
        try {
            if (this.#reading.size < sources.length) {
                refuse('two sources of one load have the same path');
            }
            return this.change(() => {
                const list = runtime.passAll(
                    abi.Source,
                    sources.map(({ path }) => ({ path: runtime.text(path) })),
                );
                return runtime.c.ath_load(this.address, list, sources.length);
            });
        } finally {
            this.#reading.clear();
            this.#fetchers.clear();
        }
    }

    /** Runs a load or a registration, which returns a status. Returns its warnings. */
    change(work: () => number): Diagnostic[] {
        const code = wordOf(abi.resultNames, this.runtime.frame(work));
        this.#known = nothingKnown();
        this.#components = new Map();
        this.runtime.rethrow();
        const diagnostics = this.#diagnostics();
        if (code !== 'ok') {
            const lines = diagnostics.filter(({ isError }) => isError).map(({ text }) => text);
            throw new AthanorError(code, lines.join('\n') || `content cannot change: ${code}`, diagnostics);
        }
        return diagnostics;
    }

    #read(tree: number, path: string): number {
        let source = this.#reading.get(path);
        for (const fetch of this.#fetchers) {
            source ??= fetch?.(path);
        }
        this.#keyFinders.set(path, source?.keysAt);
        buildTree(this.runtime, tree, source);
        return 1;
    }

    #diagnostics(): Diagnostic[] {
        const { runtime } = this;
        const found = runtime.frame(() => {
            const count = runtime.reserve(4);
            const first = runtime.c.ath_diagnostics(this.address, count);
            return runtime.readAll(abi.Diagnostic, first, runtime.getUint32(count));
        });
        return found.map(({ problem, isError, line, column, ...texts }) => {
            const file = runtime.string(texts.file);
            const path = this.#keyFinders.get(file)?.(line);
            return {
                problem: wordOf(abi.problemNames, problem),
                isError,
                file,
                ...(path === undefined ? { line, column } : { line: 0, column: 0, path }),
                message: this.#withKeys(runtime.string(texts.message)),
                text: this.#withKeys(runtime.string(texts.text)),
            };
        });
    }

    // An object's lines are only the numbers of its nodes.
    #withKeys(text: string): string {
        return text.replace(/:(\d+):1\b/g, (place, line: string, end: number) => {
            const [, keysAt] = [...this.#keyFinders].find(([file]) => text.endsWith(file, end)) ?? [];
            return keysAt ? ` (${keysAt(Number(line)).replace(/\p{Cc}/gu, '?') || 'top'})` : place;
        });
    }

    /** 0 for a name that is not defined. */
    find(kind: abi.Kind, name: string): number {
        const { runtime } = this;
        const number = numberOf(abi.kindNames, kind);
        if (typeof name !== 'string') {
            refuse(`expected the name of a ${kind}, not ${describe(name)}`);
        }
        return runtime.frame(() => runtime.c.ath_find(this.address, number, runtime.text(name)));
    }

    id(kind: abi.Kind, name: string): number {
        return this.#known[kind].ids.get(name) ?? this.#learn(kind, name);
    }

    optionalId(kind: abi.Kind, name: string | null | undefined): number {
        return name === null || name === undefined ? 0 : this.id(kind, name);
    }

    #learn(kind: abi.Kind, name: string): number {
        const { runtime } = this;
        const { number, ids } = this.#known[kind];
        const id = this.find(kind, name);
        if (!id) {
            const near = this.name(
                kind,
                runtime.frame(() => runtime.c.ath_find_near(this.address, number, runtime.text(name))),
            );
            const noun = runtime.string(runtime.c.ath_kind_name(number));
            refuse(`unknown ${noun} ${describe(name)}${near ? `; did you mean ${describe(near)}?` : ''}`);
        }
        ids.set(name, id);
        return id;
    }

    /** Null for 0. */
    name(kind: abi.Kind, id: number): string | null {
        const { names, number } = this.#known[kind];
        return id ? (names[id] ??= this.runtime.string(this.runtime.c.ath_name_of(this.address, number, id))) : null;
    }

    names(kind: abi.Kind): string[] {
        const length = this.runtime.c.ath_count_of(this.address, numberOf(abi.kindNames, kind));
        return Array.from({ length }, (_, nth) => this.name(kind, nth + 1) ?? '');
    }

    shape(kind: abi.Kind, id: number): Shape {
        return readShape(this.runtime, this.runtime.c.ath_shape_of(this.address, this.#known[kind].number, id));
    }

    codec(kind: abi.Kind, id: number): Codec {
        return (this.#known[kind].codecs[id] ??= this.codecs.ofShape(this.shape(kind, id), this.name(kind, id) ?? ''));
    }

    component(name: string): Component {
        let component = this.#components.get(name);
        if (!component) {
            const id = this.id('component', name);
            component = { id, shape: this.shape('component', id), ...this.codec('component', id) };
            this.#components.set(name, component);
        }
        return component;
    }

    /** A C string for why a check does not hold. It outlasts any one call: only the least lately used is freed. */
    reason(why: string): number {
        const { runtime } = this;
        const reasons = this.#reasons;
        const at = reasons.get(why) ?? runtime.allocate(Memory.sizeOfText(why));
        if (!reasons.delete(why)) {
            runtime.encode(why, at);
        }
        reasons.set(why, at);
        if (reasons.size > MOST_REASONS) {
            const [[oldest, text] = ['', 0]] = reasons;
            reasons.delete(oldest);
            runtime.c.js_free(text);
        }
        return at;
    }
}
