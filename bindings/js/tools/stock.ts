// Records the nodes of the stock content, so that starting up needs no parser.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Tape } from '../src/sources.js';
import { yaml } from '../src/text/yaml.js';

export function writeStock(folder: string): string {
    const tapes: Record<string, Tape> = {};
    for (const name of readdirSync(folder).filter((file) => file.endsWith('.yaml'))) {
        const tape: Tape = (tapes[`stock/${name}`] = []);
        yaml(readFileSync(join(folder, name), 'utf8')).build((...node) => tape.push(node) > 0);
    }
    return `import type { Tape } from '../sources.js';
export const stockTapes = (): Record<string, Tape> => JSON.parse(${JSON.stringify(JSON.stringify(tapes))}) as Record<string, Tape>;
`;
}
