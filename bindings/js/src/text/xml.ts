// Chrysalis XML, through the `saxes` package.
import { SaxesParser } from 'saxes';

import * as abi from '../generated/abi.js';
import type { Source } from '../sources.js';
import { type Feed, textSource } from './source.js';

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
    const add = (offset: number, ...nodes: (number | string)[]): void => {
        for (const node of nodes) {
            feed.add(typeof node === 'string' ? abi.ATH_TREE_TEXT : node, typeof node === 'string' ? node : '', offset);
        }
    };
    const open: OpenElement[] = [];
    let closed: OpenElement | undefined;
    let last = 0;
    const nextWord = (): number => last + Math.max(text.slice(last, parser.position).search(/\S/), 0);
    const addText = (more: string): void => {
        const element = open.at(-1);
        if (element) {
            element.textAt = element.text.trim() ? element.textAt : nextWord();
            element.text += more;
        } else if (more.trim()) {
            feed.fail('expected an element, such as <entity>', nextWord());
        }
    };
    parser.on('opentagstart', ({ name }) => {
        const at = text.lastIndexOf('<', parser.position - 2);
        open.push({ name, at, text: '', textAt: 0 });
        add(at, abi.ATH_TREE_MAP, 'name', name, 'attributes', abi.ATH_TREE_MAP);
        last = parser.position;
    });
    parser.on('attribute', ({ name, value }) => {
        add(nextWord(), name, value);
        last = parser.position;
    });
    parser.on('opentag', () => {
        add(last, abi.ATH_TREE_END, 'children', abi.ATH_TREE_LIST);
        last = parser.position;
    });
    parser.on('closetag', () => {
        closed = open.pop();
        const { text: inner = '', textAt = 0 } = closed ?? {};
        add(textAt, abi.ATH_TREE_END, ...(inner.trim() ? ['text', inner.trim()] : []), abi.ATH_TREE_END);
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
    add(0, abi.ATH_TREE_ELEMENTS);
    parser.write(text).close();
    add(0, abi.ATH_TREE_END);
}

/** Chrysalis XML. */
export function xml(text: string, path = 'content.xml'): Source {
    return textSource(text, path, read);
}
