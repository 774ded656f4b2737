// What YAML and XML share: text is screened, and its lines found, before a parser sees it.
import { LineCounter } from 'yaml';

import { describe, refuse } from '../errors.js';
import * as abi from '../generated/abi.js';
import { type AddNode, LARGEST_FILE, refusal, type Source, TOO_LARGE } from '../sources.js';

// A parser cannot be told to stop, but for an exception.
class Stop extends Error {}

/** Hands over nodes by their offsets in `text`. It throws once there is no use in going on. */
export class Feed {
    readonly #lines = new LineCounter();
    #nextLine = 0;
    // Of the last node. Several in a row often share one place.
    #offset = -1;
    #place = { line: 0, col: 0 };

    constructor(
        readonly text: string,
        readonly addNode: AddNode,
    ) {}

    placeOf(offset: number): { line: number; col: number } {
        for (; this.#nextLine <= offset; this.#nextLine = this.text.indexOf('\n', this.#nextLine) + 1 || Infinity) {
            this.#lines.addNewLine(this.#nextLine);
        }
        // Nearly every node is on the last line found, and needs no search.
        const { lineStarts } = this.#lines;
        const start = lineStarts[lineStarts.length - 1] ?? 0;
        return offset >= start ? { line: lineStarts.length, col: offset - start + 1 } : this.#lines.linePos(offset);
    }

    add(kind: number, text: string, offset: number): void {
        if (offset !== this.#offset) {
            this.#offset = offset;
            this.#place = this.placeOf(offset);
        }
        if (!this.addNode(kind, text, this.#place.line, this.#place.col)) {
            throw new Stop();
        }
    }

    fail(message: string, offset: number): never {
        this.add(abi.ATH_TREE_ERROR, message, offset);
        throw new Stop();
    }
}

// Decoding leaves U+FFFD for each byte that was not UTF-8, and UTF-16 leaves null characters.
function screen(feed: Feed): void {
    // eslint-disable-next-line no-control-regex
    const found = /[\0-\x08\v\f\x0E-\x1F\uFFFD]/.exec(feed.text);
    if (found) {
        const problem = found[0] < ' ' ? 'a control character cannot stand here' : 'this character is not valid UTF-8';
        feed.fail(`${problem}; save the file as UTF-8 text`, found.index);
    }
}

export function textSource(text: string, path: string, read: (feed: Feed) => void): Source {
    if (typeof text !== 'string') {
        refuse(`expected text, not ${describe(text)}`);
    }
    if (text.length > LARGEST_FILE) {
        return refusal(path, TOO_LARGE);
    }
    return {
        path,
        build(add) {
            const feed = new Feed(text.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n'), add);
            try {
                screen(feed);
                read(feed);
            } catch (error) {
                if (!(error instanceof Stop)) {
                    throw error;
                }
            }
        },
    };
}
