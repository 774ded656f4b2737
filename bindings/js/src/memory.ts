// A module's memory: its values as JavaScript's, and room for the arguments of a call.
import { AthanorError, describe, int32, refuse, uint32 } from './errors.js';
import type { Exports } from './generated/abi.js';

export type Fields<T> = {
    [K in keyof T]?: (T[K] extends unknown[] ? T[K] : T[K] extends object ? Fields<T[K]> : T[K]) | undefined;
};

/** A C struct. Its times are read and written in seconds, and its amounts in units. */
export interface Layout<T> {
    readonly size: number;
    readonly offsets: Readonly<Record<keyof T, number>>;
    read(memory: Memory, at: number): T;
    /** Leaves alone what is not given. */
    write(memory: Memory, at: number, fields: Fields<T>): void;
}

type Numbers = Uint8Array | Uint16Array | Uint32Array | Float64Array;
interface NumbersType<T extends Numbers> {
    new (length: number): T;
    new (buffer: ArrayBuffer, at: number, length: number): T;
    readonly BYTES_PER_ELEMENT: number;
    readonly name: string;
}

const SCRATCH_SIZE = 1 << 18;
const LONGEST_QUICK_STRING = 12;
const HIGH_WORD = 2 ** 32;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Memory<E extends Exports = Exports> {
    readonly #memory: WebAssembly.Memory;
    #bytes = new Uint8Array(0);
    #view = new DataView(this.#bytes.buffer);
    #top: number;
    readonly #end: number;
    readonly #blocks: number[] = [];

    constructor(
        /** The module's C functions. */
        readonly c: E,
        memory: WebAssembly.Memory,
    ) {
        this.#memory = memory;
        this.#top = this.allocate(SCRATCH_SIZE);
        this.#end = this.#top + SCRATCH_SIZE;
    }

    // Growing the memory empties every view of it, so these two must not be kept across a call.
    get bytes(): Uint8Array<ArrayBuffer> {
        if (this.#bytes.length === 0) {
            this.#renew();
        }
        return this.#bytes;
    }

    get view(): DataView {
        if (this.#bytes.length === 0) {
            this.#renew();
        }
        return this.#view;
    }

    #renew(): void {
        this.#bytes = new Uint8Array(this.#memory.buffer);
        this.#view = new DataView(this.#memory.buffer);
    }

    /** Lasts until `js_free`. */
    allocate(size: number): number {
        const block = size < 2 ** 31 ? this.c.js_allocate(size || 1) : 0;
        if (!block) {
            throw new AthanorError('memory', `there is no room for ${size} more bytes`);
        }
        return block;
    }

    /** Runs `work`, and then frees what it took with `reserve`, `pass` and `text`. */
    frame<T>(work: () => T): T {
        const top = this.#top;
        const blocks = this.#blocks.length;
        try {
            return work();
        } finally {
            this.#top = top;
            while (this.#blocks.length > blocks) {
                this.c.js_free(this.#blocks.pop() ?? 0);
            }
        }
    }

    /** Its bytes are not cleared. */
    reserve(size: number): number {
        const at = this.#top;
        if (size <= this.#end - at) {
            this.#top += (size + 7) & ~7;
            return at;
        }
        const block = this.allocate(size);
        this.#blocks.push(block);
        return block;
    }

    clear(at: number, size: number): void {
        const bytes = this.bytes;
        for (let i = 0; i < size; i++) {
            bytes[at + i] = 0;
        }
    }

    /** A struct that has the fields, on top of what `start` writes or else of zeros. */
    pass<T>(layout: Layout<T>, fields: Fields<T>, start?: (at: number) => void): number {
        const at = this.reserve(layout.size);
        if (start) {
            start(at);
        } else {
            this.clear(at, layout.size);
        }
        layout.write(this, at, fields);
        return at;
    }

    passAll<T>(layout: Layout<T>, items: readonly Fields<T>[]): number {
        const at = this.reserve(items.length * layout.size);
        this.clear(at, items.length * layout.size);
        items.forEach((item, nth) => {
            layout.write(this, at + nth * layout.size, item);
        });
        return at;
    }

    passEntities(entities: ArrayLike<number>): number {
        const at = this.reserve(entities.length * 8);
        for (let nth = 0; nth < entities.length; nth++) {
            this.setLong(at + nth * 8, entities[nth] ?? NaN);
        }
        return at;
    }

    /** The address and the size of a copy. */
    passBytes(given: Uint8Array | ArrayBuffer): [number, number] {
        const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
        if (!ArrayBuffer.isView(bytes) || bytes.length !== bytes.byteLength) {
            refuse(`expected a Uint8Array or an ArrayBuffer, not ${describe(given)}`);
        }
        const at = this.reserve(bytes.length);
        this.bytes.set(bytes, at);
        return [at, bytes.length];
    }

    /** The struct that `call` writes. */
    receive<T>(layout: Pick<Layout<T>, 'size' | 'read'>, call: (at: number) => void): T {
        return this.frame(() => {
            const at = this.reserve(layout.size);
            call(at);
            return layout.read(this, at);
        });
    }

    /** For a function that writes up to `capacity` items and returns how many there are in all. */
    receiveAll<T>(layout: Pick<Layout<T>, 'size' | 'read'>, call: (at: number, capacity: number) => number): T[] {
        return this.frame(() => {
            for (let capacity = 1024; ;) {
                const at = this.reserve(capacity * layout.size);
                const count = call(at, capacity);
                if (count <= capacity) {
                    return this.readAll(layout, at, count);
                }
                capacity = count;
            }
        });
    }

    /** A copy of the numbers that `call` writes, which therefore outlasts any growth of the memory. */
    receiveNumbers<T extends Numbers>(
        type: NumbersType<T>,
        length: number,
        into: T | undefined,
        call: (at: number) => void,
    ): T {
        if (into && !(into instanceof type && into.length === length)) {
            refuse(`'into' must be a ${type.name} of length ${length}`);
        }
        return this.frame(() => {
            const at = this.reserve(length * type.BYTES_PER_ELEMENT);
            call(at);
            const numbers = into ?? new type(length);
            numbers.set(new type(this.bytes.buffer, at, length));
            return numbers;
        });
    }

    readAll<T>(layout: Pick<Layout<T>, 'size' | 'read'>, at: number, count: number): T[] {
        const items: T[] = [];
        for (let nth = 0; nth < count; nth++) {
            items.push(layout.read(this, at + nth * layout.size));
        }
        return items;
    }

    /** The most bytes that `encode` can write. */
    static sizeOfText(text: string): number {
        return text.length * 3 + 1;
    }

    /** Writes UTF-8 and a zero, and returns the length without the zero. */
    encode(text: string, at: number): number {
        const bytes = this.bytes;
        let length = 0;
        for (; length < text.length && length < 64 && text.charCodeAt(length) < 0x80; length++) {
            bytes[at + length] = text.charCodeAt(length);
        }
        if (length < text.length) {
            length = encoder.encodeInto(text, bytes.subarray(at, at + Memory.sizeOfText(text))).written;
        }
        bytes[at + length] = 0;
        return length;
    }

    /** A C string, or NULL for none. */
    text(text: string | undefined): number {
        if (text === undefined) {
            return 0;
        }
        if (typeof text !== 'string' || text.includes('\0')) {
            refuse(`expected a string with no zero character, not ${describe(text)}`);
        }
        const at = this.reserve(Memory.sizeOfText(text));
        this.encode(text, at);
        return at;
    }

    /** '' for NULL. */
    string(at: number): string {
        const bytes = this.bytes;
        let text = '';
        for (let byte; at && (byte = bytes[at + text.length]); text += String.fromCharCode(byte)) {
            if (byte >= 0x80 || text.length === LONGEST_QUICK_STRING) {
                return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
            }
        }
        return text;
    }

    getBool(at: number): boolean {
        return this.view.getUint8(at) !== 0;
    }

    setBool(at: number, value: boolean): void {
        this.view.setUint8(at, value ? 1 : 0);
    }

    getInt8(at: number): number {
        return this.view.getInt8(at);
    }

    setInt8(at: number, value: number): void {
        this.view.setInt8(at, int32(value));
    }

    getUint8(at: number): number {
        return this.view.getUint8(at);
    }

    setUint8(at: number, value: number): void {
        this.view.setUint8(at, uint32(value));
    }

    getInt16(at: number): number {
        return this.view.getInt16(at, true);
    }

    setInt16(at: number, value: number): void {
        this.view.setInt16(at, int32(value), true);
    }

    getUint16(at: number): number {
        return this.view.getUint16(at, true);
    }

    setUint16(at: number, value: number): void {
        this.view.setUint16(at, uint32(value), true);
    }

    getInt32(at: number): number {
        return this.view.getInt32(at, true);
    }

    setInt32(at: number, value: number): void {
        this.view.setInt32(at, int32(value), true);
    }

    getUint32(at: number): number {
        return this.view.getUint32(at, true);
    }

    setUint32(at: number, value: number): void {
        this.view.setUint32(at, uint32(value), true);
    }

    /** Exact within 53 bits, as entities and the ids of events are. */
    getLong(at: number): number {
        const view = this.view;
        return view.getInt32(at + 4, true) * HIGH_WORD + view.getUint32(at, true);
    }

    setLong(at: number, value: number): void {
        if (!Number.isInteger(value)) {
            refuse(`expected a whole number, not ${describe(value)}`);
        }
        const view = this.view;
        view.setUint32(at, value >>> 0, true);
        view.setInt32(at + 4, Math.floor(value / HIGH_WORD), true);
    }

    /** What was written as 0.1 reads as 0.1, and not as 0.10000000149. Either way it stands for the same float. */
    getFloat(at: number): number {
        const exact = this.view.getFloat32(at, true);
        if (Number.isInteger(exact)) {
            return exact;
        }
        const coarse = Math.round(exact * 1e3) / 1e3;
        const fine = Math.round(exact * 1e6) / 1e6;
        return Math.fround(coarse) === exact ? coarse : Math.fround(fine) === exact ? fine : exact;
    }

    setFloat(at: number, value: number): void {
        this.view.setFloat32(at, value, true);
    }

    getDouble(at: number): number {
        return this.view.getFloat64(at, true);
    }

    setDouble(at: number, value: number): void {
        this.view.setFloat64(at, value, true);
    }

    getTime(at: number): number {
        return this.getLong(at) / 1e6;
    }

    setTime(at: number, seconds: number): void {
        this.c.js_store_time(at, seconds);
    }

    getAmount(at: number): number {
        return this.getLong(at) / 1e3;
    }

    setAmount(at: number, units: number): void {
        this.c.js_store_amount(at, units);
    }
}

/** For `receive` and its kin, where the value is not a struct. */
export const entityLayout = { size: 8, read: (memory: Memory, at: number): number => memory.getLong(at) };
export const amountLayout = { size: 8, read: (memory: Memory, at: number): number => memory.getAmount(at) };
