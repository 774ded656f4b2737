// Content from the disk, for Node.
import { readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { LARGEST_FILE, refusal, type Source, TOO_LARGE } from './sources.js';
import { parse } from './text/index.js';

function read(path: string): Source {
    return statSync(path).size > LARGEST_FILE ? refusal(path, TOO_LARGE) : parse(readFileSync(path, 'utf8'), path);
}

function fetch(path: string): Source {
    try {
        return read(path);
    } catch (error) {
        return refusal(path, `cannot read it: ${(error as Error).message}`);
    }
}

/** A UTF-8 file of YAML, JSON or XML, and those that it includes. */
export function file(path: string | URL): Source {
    return { ...read(path instanceof URL ? fileURLToPath(path) : path), fetch };
}
