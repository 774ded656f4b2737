// Content as text. This is an entry point of its own, so a game that uses only objects bundles no parser.
import type { Source } from '../sources.js';
import { xml } from './xml.js';
import { yaml } from './yaml.js';

export { xml, yaml };

/** YAML, JSON or XML, by the end of its path. `read` gives the text of each file that it includes, if there is one. */
export function parse(text: string, path: string, read?: (path: string) => string | undefined): Source {
    const isXml = /\.xml$/i.test(path) || (!/\.(ya?ml|json)$/i.test(path) && /^\s*</.test(text));
    const fetch = (included: string): Source | undefined => {
        const found = read?.(included);
        return found === undefined ? undefined : parse(found, included);
    };
    return { ...(isXml ? xml(text, path) : yaml(text, path)), fetch };
}
