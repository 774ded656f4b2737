// Chrysalis XML, through the `saxes` package.
import { SaxesParser } from 'saxes';
import { LineCounter } from 'yaml';

import * as abi from '../generated/abi.js';
import type { AddNode, Source } from '../sources.js';

// Saxes cannot be told to stop, but for an exception.
class Stop extends Error {}

function read(whole: string, addNode: AddNode): void {
    // A file may have many elements at its top. That makes it a fragment, in which saxes takes no declaration.
    const text = whole.replace(/^\uFEFF/, '').replace(/^<\?xml\s[^>]*\?>/, (found) => found.replace(/[^\n]/g, ' '));
    const parser = new SaxesParser({ fragment: true, position: false });
    const lines = new LineCounter();
    for (const { index } of text.matchAll(/^/gm)) {
        lines.addNewLine(index);
    }
    const add = (offset: number, ...nodes: (number | string)[]): void => {
        const { line, col } = lines.linePos(offset);
        for (const node of nodes) {
            if (
                !(typeof node === 'string' ? addNode(abi.ATH_TREE_TEXT, node, line, col) : addNode(node, '', line, col))
            ) {
                throw new Stop();
            }
        }
    };
    const fail = (offset: number, message: string): never => {
        const { line, col } = lines.linePos(offset);
        addNode(abi.ATH_TREE_ERROR, message, line, col);
        throw new Stop();
    };
    const open: { text: string; textAt: number }[] = [];
    let last = 0;
    const nextWord = (): number => last + Math.max(text.slice(last, parser.position).search(/\S/), 0);
    const addText = (more: string): void => {
        const element = open.at(-1);
        if (element) {
            element.textAt = element.text.trim() ? element.textAt : nextWord();
            element.text += more;
        } else if (more.trim()) {
            fail(nextWord(), 'expected an element, such as <entity>');
        }
    };
    parser.on('opentagstart', ({ name }) => {
        add(text.lastIndexOf('<', parser.position - 2), abi.ATH_TREE_MAP, 'name', name, 'attributes', abi.ATH_TREE_MAP);
        last = parser.position;
    });
    parser.on('attribute', ({ name, value }) => {
        add(nextWord(), name, value);
        last = parser.position;
    });
    parser.on('opentag', () => {
        add(last, abi.ATH_TREE_END, 'children', abi.ATH_TREE_LIST);
        open.push({ text: '', textAt: 0 });
        last = parser.position;
    });
    parser.on('closetag', () => {
        const { text: inner = '', textAt = 0 } = open.pop() ?? {};
        add(textAt, abi.ATH_TREE_END, ...(inner.trim() ? ['text', inner.trim()] : []), abi.ATH_TREE_END);
        last = parser.position;
    });
    parser.on('text', addText);
    parser.on('cdata', addText);
    parser.on('error', ({ message }) => fail(Math.max(parser.position - 1, 0), message.replace(/\.$/, '')));
    add(0, abi.ATH_TREE_ELEMENTS);
    parser.write(text).close();
    add(0, abi.ATH_TREE_END);
}

/** Chrysalis XML. */
export function xml(text: string, path = 'content.xml'): Source {
    return {
        path,
        build(add) {
            try {
                read(text, add);
            } catch (error) {
                if (!(error instanceof Stop)) {
                    throw error;
                }
            }
        },
    };
}
