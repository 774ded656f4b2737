// One instance of a WebAssembly module, and the way back from its C into JavaScript.
import { AthanorError } from './errors.js';
import { type Exports, JsFunctions } from './generated/abi.js';
import { Memory } from './memory.js';

/** Its arguments and its answer are numbers: addresses, entities, seconds. */
export type Callback = (a: number, b: number, c: number) => number;

/** A world, as the runtime knows it. */
export interface Callee {
    /** @internal */
    answer(slot: number, a: number, b: number, c: number): number;
}

/** Where a module comes from: its address, its bytes, or the module itself. */
export type WasmSource = URL | string | Response | BufferSource | WebAssembly.Module;

const THREW = -1;

export class Runtime<E extends Exports = Exports> extends Memory<E> {
    /** Pointers to the C functions that call back. */
    readonly functions: JsFunctions;
    // Held weakly, so that a world that the game has dropped can be collected.
    readonly #worlds = new Map<number, WeakRef<Callee>>();
    readonly #lent = new Map<number, Callback>();
    #lastLent = 0;
    #greet: ((address: number) => Callee) | undefined;
    #thrown: { error: unknown } | undefined;
    #depth = 0;

    constructor(c: E, memory: WebAssembly.Memory) {
        super(c, memory);
        this.functions = JsFunctions.read(this, c.js_get_functions());
    }

    /** Returns the `user` by which C can call it, until `takeBack`. */
    lend(callback: Callback): number {
        this.#lent.set(++this.#lastLent, callback);
        return this.#lastLent;
    }

    takeBack(user: number): void {
        this.#lent.delete(user);
    }

    /** Runs `create`, whose world may call back before its address is returned. Undefined if it returns NULL. */
    welcome<T extends Callee>(create: () => number, wrap: (address: number) => T): T | undefined {
        const outer = this.#greet;
        let met: T | undefined;
        const greet = (address: number): T => {
            met = wrap(address);
            this.#worlds.set(address, new WeakRef(met));
            return met;
        };
        this.#greet = greet;
        try {
            const address = create();
            return address ? (met ?? greet(address)) : undefined;
        } finally {
            this.#greet = outer;
        }
    }

    forget(world: number): void {
        this.#worlds.delete(world);
    }

    /** What a callback disposes of may still be in use further up the stack. */
    whenIdle(work: () => void): void {
        if (this.#depth) {
            queueMicrotask(work);
        } else {
            work();
        }
    }

    /** Follows every C call that can call back: throws the first exception that a callback threw during it. */
    rethrow(): void {
        if (this.#thrown) {
            const { error } = this.#thrown;
            this.#thrown = undefined;
            throw error;
        }
    }

    // An exception that passed through C would leave its work half done, so it waits until C has returned.
    #call(world: number, slot: number, a: number, b: number, c: number): number {
        let first = this.#thrown;
        this.#thrown = undefined;
        this.#depth++;
        try {
            const answer = world
                ? (this.#worlds.get(world)?.deref() ?? this.#greet?.(world))?.answer(slot, a, b, c)
                : this.#lent.get(slot)?.(a, b, c);
            return answer ?? THREW;
        } catch (error) {
            first ??= { error };
            return THREW;
        } finally {
            this.#depth--;
            this.#thrown = first;
        }
    }

    static async start<E extends Exports>(module: WebAssembly.Module): Promise<Runtime<E>> {
        const athanor = {
            callInWorld: (world: number, slot: number, a: number, b: number, c: number): number =>
                runtime.#call(world, slot, a, b, c),
            callLent: (user: number, a: number, b: number, c: number): number => runtime.#call(0, user, a, b, c),
        };
        const { exports } = await WebAssembly.instantiate(module, {
            athanor,
            wasi_snapshot_preview1: noSystem(module),
        });
        (exports._initialize as () => void)();
        // V8 keeps `exports` as a dictionary. Calls through a plain copy are quicker.
        const runtime: Runtime<E> = new Runtime({ ...exports } as unknown as E, exports.memory as WebAssembly.Memory);
        return runtime;
    }
}

// The C library's formatting code links in calls for files, which are never made.
function noSystem(module: WebAssembly.Module): WebAssembly.ModuleImports {
    const names = WebAssembly.Module.imports(module).map(({ name }) => name);
    const unsupported = (name: string) => (): never => {
        throw new AthanorError('state', `WebAssembly has no ${name} here`);
    };
    return Object.fromEntries(names.map((name) => [name, unsupported(name)]));
}

interface NodeProcess {
    getBuiltinModule(name: 'fs/promises'): { readFile(path: URL | string): Promise<BufferSource> };
}

async function bytesOf(source: URL | string | Response): Promise<BufferSource> {
    // Node's fetch reads no files. An import of its modules would trouble bundlers.
    const node = (globalThis as { process?: Partial<NodeProcess> }).process;
    if (node?.getBuiltinModule && source instanceof URL && source.protocol === 'file:') {
        return node.getBuiltinModule('fs/promises').readFile(source);
    }
    const response = source instanceof Response ? source : await fetch(source);
    if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) {
        throw new AthanorError('file', `there is no WebAssembly at ${response.url}; pass its address to start()`);
    }
    return response.arrayBuffer();
}

/** Starts a module. Content and worlds belong to one runtime, and cannot meet those of another. */
export async function instantiate<E extends Exports = Exports>(source: WasmSource): Promise<Runtime<E>> {
    if (source instanceof WebAssembly.Module) {
        return Runtime.start(source);
    }
    const isBytes = source instanceof ArrayBuffer || ArrayBuffer.isView(source);
    return Runtime.start(await WebAssembly.compile(isBytes ? source : await bytesOf(source)));
}
