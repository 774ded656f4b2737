// YAML and JSON, through the `yaml` package.
import { isAlias, isMap, isScalar, LineCounter, type Node, parseDocument, type Scalar, visit } from 'yaml';

import * as abi from '../generated/abi.js';
import type { AddNode, Source } from '../sources.js';
import { findDecimalComma } from './commas.js';

const STANDARD = 'tag:yaml.org,2002:';
const plainTags = new Set(['int', 'float', 'bool', 'null'].map((name) => STANDARD + name));
const knownTags = new Set([...plainTags, ...['str', 'map', 'seq'].map((name) => STANDARD + name)]);

class Reader {
    readonly #lines = new LineCounter();
    readonly #anchored = new Map<Node, Node | undefined>();

    constructor(
        readonly text: string,
        readonly addNode: AddNode,
    ) {}

    read(): void {
        // The library reads numbers, merges `<<` and finds keys that are given twice, as it does for its own parser.
        const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, lineCounter: this.#lines };
        const { contents, errors } = parseDocument(this.text, options);
        const [error] = errors;
        if (error) {
            const isSecond = error.code === 'MULTIPLE_DOCS';
            this.#add(abi.ATH_TREE_ERROR, isSecond ? 'a file holds one document' : error.message, error.pos[0]);
        } else if (contents) {
            this.#findAnchors(contents);
            this.#addValue(contents, 0);
        }
    }

    // Resolving each alias by itself would search the whole document each time.
    #findAnchors(root: Node): void {
        const anchors = new Map<string, Node>();
        visit(root, {
            Node: (_, node) => {
                if (isAlias(node)) {
                    this.#anchored.set(node, anchors.get(node.source));
                } else if (node.anchor) {
                    anchors.set(node.anchor, node);
                }
            },
        });
    }

    #add(kind: number, text: string, offset: number): boolean {
        const { line, col } = this.#lines.linePos(offset);
        return this.addNode(kind, text, line, col);
    }

    // The library's limits on nesting and size stop an alias that holds itself, or that multiplies.
    #addValue(node: Node | null | undefined, near: number): boolean {
        const offset = node?.range?.[0] ?? near;
        const add = (kind: number, text = ''): boolean => this.#add(kind, text, offset);
        if (!node) {
            return add(abi.ATH_TREE_NULL);
        }
        if (isAlias(node)) {
            const marked = this.#anchored.get(node);
            const advice = `'*${node.source}' needs a value marked '&${node.source}' above it; if it is text, put it in quotes`;
            return marked ? this.#addValue(marked, offset) : add(abi.ATH_TREE_ERROR, advice);
        }
        if (node.tag && !knownTags.has(node.tag)) {
            return add(
                abi.ATH_TREE_ERROR,
                `the tag '${node.tag}' is not supported; put text that starts with '!' in quotes`,
            );
        }
        if (isScalar(node)) {
            return add(...this.#scalar(node, offset));
        }
        const comma = findDecimalComma(node, this.text);
        if (comma && !this.#add(...comma)) {
            return false;
        }
        const children = isMap(node) ? node.items.flatMap(({ key, value }) => [key, value]) : node.items;
        return (
            add(isMap(node) ? abi.ATH_TREE_MAP : abi.ATH_TREE_LIST) &&
            children.every((child) => this.#addValue(child as Node | null, offset)) &&
            add(abi.ATH_TREE_END)
        );
    }

    #scalar({ source = '', type, tag }: Scalar, offset: number): [number, string] {
        if (tag ? !plainTags.has(tag) : type !== 'PLAIN') {
            return [tag ? abi.ATH_TREE_TEXT : abi.ATH_TREE_STRING, source];
        }
        const colour = source
            ? undefined
            : /^[ \t]*(#(?:[\da-f]{3,4}(?=[ \t]*(?:[,\]}\r\n]|$))|[\da-f]{6}\b))/i.exec(
                  this.text.slice(offset, offset + 80),
              )?.[1];
        if (colour) {
            return [abi.ATH_TREE_ERROR, `'#' starts a comment, so this value is lost; write it in quotes: "${colour}"`];
        }
        if (/(^|\s)\/[/*]/.test(source)) {
            return [
                abi.ATH_TREE_ERROR,
                "comments start with '#', not '//' or '/*'; if this is meant as text, put it in quotes",
            ];
        }
        return [/^(|~|null|Null|NULL)$/.test(source) ? abi.ATH_TREE_NULL : abi.ATH_TREE_PLAIN, source];
    }
}

/** YAML or JSON. A file that has components at its top is one prefab, named after `path`. */
export function yaml(text: string, path = 'content.yaml'): Source {
    return { path, build: (add) => new Reader(text, add).read() };
}
