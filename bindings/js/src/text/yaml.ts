// YAML and JSON, through the `yaml` package.
import { Composer, CST, isAlias, isMap, isScalar, Lexer, type Node, Parser, type Scalar, visit } from 'yaml';

import * as abi from '../generated/abi.js';
import type { Source } from '../sources.js';
import { findDecimalComma } from './commas.js';
import { explain, findLostValue, findStrayText } from './slips.js';
import { type Feed, textSource } from './source.js';

const STANDARD = 'tag:yaml.org,2002:';
const plainTags = new Set(['int', 'float', 'bool', 'null'].map((name) => STANDARD + name));
const knownTags = new Set([...plainTags, ...['str', 'map', 'seq'].map((name) => STANDARD + name)]);

// The package builds a whole document before the library can count any of it. It takes hundreds of bytes for a token,
// and a stack that overflows in one of its regular expressions ends the process.
const MOST_TOKENS = 1000000;
const DEEPEST_NESTING = 64;

function countTokens(feed: Feed): void {
    let [count, offset] = [0, 0];
    for (const token of new Lexer().lex(feed.text)) {
        const isMarker = token === CST.SCALAR || token === CST.DOCUMENT || token === CST.FLOW_END;
        if (!isMarker && ++count > MOST_TOKENS) {
            feed.fail(`the file has more than ${MOST_TOKENS} words, marks and spaces; split it up`, offset);
        }
        offset += isMarker ? 0 : token.length;
    }
}

function* parse(feed: Feed): Generator<CST.Token> {
    const parser = new Parser();
    for (const token of new Lexer().lex(feed.text)) {
        const { offset } = parser;
        yield* parser.next(token);
        // The document and a scalar are on the stack too.
        if (parser.stack.length > DEEPEST_NESTING + 2) {
            feed.fail(`lists and mappings nest more than ${DEEPEST_NESTING} deep`, offset);
        }
    }
    yield* parser.end();
}

const isEmpty = (node: unknown): boolean => !node || (isScalar(node) && node.range?.[0] === node.range?.[1]);

// Empty documents, as after a last `---`, are passed over.
function readRoot(feed: Feed): Node | undefined {
    // The library reads numbers, merges `<<` and finds keys that are given twice, as it does for its own parser.
    const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
    let root: Node | undefined;
    for (const { contents, errors, range } of composer.compose(parse(feed), true, feed.text.length)) {
        if (errors[0]) {
            feed.fail(...explain(errors[0], feed.text));
        }
        if (contents && !isEmpty(contents)) {
            if (root) {
                feed.fail(
                    "a file holds one document; remove this '---', or move what follows to another file",
                    range[0],
                );
            }
            root = contents;
        }
    }
    return root;
}

class Reader {
    readonly #anchored = new Map<Node, Node | undefined>();

    constructor(readonly feed: Feed) {}

    read(): void {
        // A token has a character at least.
        if (this.feed.text.length > MOST_TOKENS) {
            countTokens(this.feed);
        }
        const root = readRoot(this.feed);
        if (root) {
            this.#findAnchors(root);
            this.#addValue(root, 0);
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

    // The library's limits on nesting and size stop an alias that holds itself, or that multiplies.
    #addValue(node: Node | null | undefined, near: number): void {
        const { feed } = this;
        const offset = node?.range?.[0] ?? near;
        if (!node) {
            feed.add(abi.ATH_TREE_NULL, '', offset);
        } else if (isAlias(node)) {
            const advice = `'*${node.source}' needs a value marked '&${node.source}' above it; if it is text, put it in quotes`;
            this.#addValue(this.#anchored.get(node) ?? feed.fail(advice, offset), offset);
        } else if (node.tag && !knownTags.has(node.tag)) {
            feed.fail(`the tag '${node.tag}' is not supported; put text that starts with '!' in quotes`, offset);
        } else if (isScalar(node)) {
            feed.add(this.#kindOf(node, offset), node.source ?? '', offset);
        } else {
            const comma = findDecimalComma(node, feed.text);
            if (comma) {
                feed.add(...comma);
            }
            feed.add(isMap(node) ? abi.ATH_TREE_MAP : abi.ATH_TREE_LIST, '', offset);
            const children = isMap(node) ? node.items.flatMap((pair) => this.#halvesOf(pair)) : node.items;
            children.forEach((child) => this.#addValue(child as Node | null, offset));
            feed.add(abi.ATH_TREE_END, '', offset);
        }
    }

    // In `{ health:10 }` the value has become part of its key.
    #halvesOf({ key, value }: { key: unknown; value: unknown }): unknown[] {
        if (!value && isScalar(key) && key.type === 'PLAIN' && key.source?.includes(':')) {
            this.feed.fail(`put a space after the colon in '${key.source.slice(0, 60)}'`, key.range?.[0] ?? 0);
        }
        return [key, value];
    }

    #kindOf({ source = '', type, tag }: Scalar, offset: number): number {
        if (tag ? !plainTags.has(tag) : type !== 'PLAIN') {
            return tag ? abi.ATH_TREE_TEXT : abi.ATH_TREE_STRING;
        }
        const slip = source ? findStrayText(source, offset) : findLostValue(this.feed.text, offset);
        if (slip) {
            this.feed.fail(...slip);
        }
        return /^(|~|null|Null|NULL)$/.test(source) ? abi.ATH_TREE_NULL : abi.ATH_TREE_PLAIN;
    }
}

/** YAML or JSON. A file that has components at its top is one prefab, named after `path`. */
export function yaml(text: string, path = 'content.yaml'): Source {
    return textSource(text, path, (feed) => new Reader(feed).read());
}
