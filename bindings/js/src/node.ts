// Content from the disk, for Node.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import type { Source } from './sources.js';
import { parse } from './text/index.js';

const read = (path: string): string => readFileSync(path, 'utf8');

/** A UTF-8 file of YAML, JSON or XML, and those that it includes. */
export function file(path: string | URL): Source {
    const name = path instanceof URL ? fileURLToPath(path) : path;
    return parse(read(name), name, (included) => (existsSync(included) ? read(included) : undefined));
}
