import type { Problem, Result } from './generated/abi.js';

export interface Diagnostic {
    problem: Problem;
    /** Otherwise a warning. */
    isError: boolean;
    file: string;
    /** From 1; 0 for a whole file, and for content that was given as an object. */
    line: number;
    column: number;
    /** In content that was given as an object, the keys that lead there: `prefabs.rat.health`. */
    path?: string;
    message: string;
    /** The place and the message in one line, free of control characters. */
    text: string;
}

/** `failed` is for the calls that give a sentence and no code, such as a spawn. */
export type ErrorCode = Exclude<Result, 'ok'> | 'failed';

export class AthanorError extends Error {
    override readonly name = 'AthanorError';

    constructor(
        readonly code: ErrorCode,
        message: string,
        /** The errors and warnings of a load that failed. */
        readonly diagnostics: readonly Diagnostic[] = [],
    ) {
        super(message);
    }
}

export function refuse(message: string): never {
    throw new AthanorError('argument', message);
}

export function describe(value: unknown): string {
    if (value instanceof Promise) {
        return "a Promise; is an 'await' missing?";
    }
    return typeof value === 'string'
        ? JSON.stringify(value.slice(0, 60))
        : Object(value) === value
          ? Object.prototype.toString.call(value).replace(/\[object (.*)]/, (_, type: string) => `this ${type}`)
          : String(value);
}

/** WebAssembly would turn NaN into 0 and cut a fraction off, without a word. */
export function int32(value: number): number {
    return (value | 0) === value ? value : refuse(`expected a whole number of 32 bits, not ${describe(value)}`);
}

export function uint32(value: number): number {
    return value >>> 0 === value ? value : refuse(`expected a whole number from 0 up, not ${describe(value)}`);
}

/** The number of one of an enum's words. */
export function numberOf<T extends string>(words: readonly T[], word: T): number {
    const nth = words.indexOf(word);
    return nth >= 0 ? nth : refuse(`expected one of ${words.join(', ')}, not ${describe(word)}`);
}

/** The word for a number that the library gave. */
export function wordOf<T extends string>(words: readonly T[], number: number): T {
    return words[number] ?? refuse(`${number} is none of ${words.join(', ')}`);
}
