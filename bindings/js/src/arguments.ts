// Plain JavaScript has no compiler, and a type may be wrong. These refuse what would be ignored or misread.
import { describe, int32, refuse } from './errors.js';
import { isPlainObject } from './sources.js';
import type { Cell, Place } from './types.js';

/** An object that has none but these keys. */
export function optionsOf<T extends object>(given: T, keys: readonly (keyof T & string)[]): T {
    const wanted = (): string => `{ ${keys.join(', ')} }`;
    if (!isPlainObject(given)) {
        refuse(`expected ${wanted()}, not ${describe(given)}`);
    }
    for (const key in given) {
        if (!(keys as readonly string[]).includes(key)) {
            refuse(`unknown option ${describe(key)}; expected ${wanted()}`);
        }
    }
    return given;
}

export function placeOf(given: Place): Place {
    const place = given as Partial<Place> | null | undefined;
    return typeof place?.x === 'number' && typeof place.y === 'number'
        ? given
        : refuse(`expected { x, y } with a number for each, not ${describe(given)}`);
}

/** A place whose coordinates are whole. */
export function cellOf(given: Cell): Cell {
    const { x, y } = placeOf(given);
    if (!Number.isInteger(x) || !Number.isInteger(y)) {
        refuse(`a cell is two whole numbers, not ${x}, ${y}; cellAt() gives the cell of a position`);
    }
    return { x: int32(x), y: int32(y) };
}

/** A world waits for nothing, so all that follows an `await` in a callback would happen outside the step. */
export function expectCallback(name: string, value: unknown): void {
    if (typeof value !== 'function') {
        refuse(`'${name}' must be a function, not ${describe(value)}`);
    }
    if (Object.prototype.toString.call(value) !== '[object Function]') {
        refuse(`'${name}' cannot be async or a generator: a world does not wait for it`);
    }
}

export function expectInstance(value: unknown, type: abstract new (...all: never[]) => unknown, noun: string): void {
    if (!(value instanceof type)) {
        refuse(`expected ${noun}, not ${describe(value)}`);
    }
}
