// Chrysalis XML, through the `saxes` package.
import { SaxesParser } from 'saxes';

import * as abi from '../generated/abi.js';
import type { Source } from '../sources.js';
import { type Feed, textSource } from './source.js';

const LONGEST_TAG = 256 << 10;

interface OpenElement {
    name: string;
    at: number;
    text: string;
    textAt: number;
}

// Saxes takes all up to the next semicolon for an entity, and then finds fault with something else.
function findBareAmpersand(text: string, start: number): number | undefined {
    const found = /<!--|<!\[CDATA\[|&(?!#?\w+;)/.exec(text.slice(start));
    return found?.[0] === '&' ? start + found.index : undefined;
}

function read(feed: Feed): void {
    // A file may have many elements at its top. That makes it a fragment, in which saxes takes no declaration.
    const text = feed.text.replace(/^<\?xml\s[^>]*\?>/, (found) => found.replace(/[^\n]/g, ' '));
    const parser = new SaxesParser({ fragment: true, position: false });
    const mark = (kind: number, offset: number): void => feed.add(kind, '', offset);
    const word = (content: string, offset: number): void => feed.add(abi.ATH_TREE_TEXT, content, offset);
    const pair = (key: string, value: string, offset: number): void => {
        word(key, offset);
        word(value, offset);
    };
    const open: OpenElement[] = [];
    let closed: OpenElement | undefined;
    let last = 0;
    const nextWord = (): number => last + Math.max(text.slice(last, parser.position).search(/\S/), 0);
    const addText = (more: string): void => {
        const element = open.at(-1);
        if (element) {
            // Space before the first word is dropped, so that no piece has to look at those before it.
            const kept = element.text ? more : more.trimStart();
            element.textAt = kept && !element.text ? nextWord() : element.textAt;
            element.text += kept;
        } else if (more.trim()) {
            feed.fail('expected an element, such as <entity>', nextWord());
        }
    };
    // These are seven handlers. With an eighth, V8 makes the parser a dictionary, and it runs several times slower.
    parser.on('opentagstart', ({ name }) => {
        const at = text.lastIndexOf('<', parser.position - 2);
        open.push({ name, at, text: '', textAt: 0 });
        mark(abi.ATH_TREE_MAP, at);
        pair('name', name, at);
        word('attributes', at);
        mark(abi.ATH_TREE_MAP, at);
        last = parser.position;
    });
    parser.on('attribute', ({ name, value }) => {
        const start = open.at(-1)?.at ?? 0;
        if (parser.position - start > LONGEST_TAG) {
            feed.fail(`a tag can be at most ${LONGEST_TAG >> 10} KiB`, start);
        }
        pair(name, value, nextWord());
        last = parser.position;
    });
    parser.on('opentag', () => {
        mark(abi.ATH_TREE_END, last);
        word('children', last);
        mark(abi.ATH_TREE_LIST, last);
        last = parser.position;
    });
    parser.on('closetag', () => {
        closed = open.pop();
        const { text: inner = '', textAt = 0 } = closed ?? {};
        mark(abi.ATH_TREE_END, textAt);
        if (inner) {
            pair('text', inner.trimEnd(), textAt);
        }
        mark(abi.ATH_TREE_END, textAt);
        last = parser.position;
    });
    parser.on('text', addText);
    parser.on('cdata', addText);
    parser.on('error', ({ message }) => {
        const at = Math.max(parser.position - 1, 0);
        const ampersand = findBareAmpersand(text.slice(0, parser.position), last);
        if (ampersand !== undefined) {
            feed.fail("write '&' as '&amp;'", ampersand);
        }
        if (closed && message.startsWith('unexpected close tag')) {
            const { line } = feed.placeOf(closed.at);
            const advice = `end that with '/>' or '</${closed.name}>'`;
            feed.fail(`this does not close the <${closed.name}> at line ${line}; ${advice}`, text.lastIndexOf('<', at));
        }
        feed.fail(message.replace(/\.$/, ''), at);
    });
    mark(abi.ATH_TREE_ELEMENTS, 0);
    parser.write(text).close();
    mark(abi.ATH_TREE_END, 0);
}

/** Chrysalis XML. */
export function xml(text: string, path = 'content.xml'): Source {
    return textSource(text, path, read);
}
