// Content from the disk, for Node.
import { readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { LARGEST_FILE, refusal, type Source, TOO_LARGE } from './sources.js';
import { parse } from './text/index.js';

// UTF-16 has to begin with a byte order mark, as in C.
function decode(bytes: Buffer): string {
    const mark = bytes.toString('hex', 0, 2);
    return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes);
}

function read(path: string): Source {
    return statSync(path).size > LARGEST_FILE ? refusal(path, TOO_LARGE) : parse(decode(readFileSync(path)), path);
}

function fetch(path: string): Source {
    try {
        return read(path);
    } catch (error) {
        return refusal(path, `cannot read it: ${(error as Error).message}`);
    }
}

/** A file of YAML, JSON or XML, and those that it includes. Each is UTF-8, or UTF-16 with a byte order mark. */
export function file(path: string | URL): Source {
    return { ...read(path instanceof URL ? fileURLToPath(path) : path), fetch };
}
