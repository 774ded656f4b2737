// In brackets and braces a decimal comma is sound YAML: it ends one value and starts another.
import { isMap, isPair, isScalar, type YAMLMap, type YAMLSeq } from 'yaml';

import * as abi from '../generated/abi.js';

const CUT = 'a comma ends a value, so write decimals with a point, and thousands with no separator';
const DOUBT = 'this comma parts two numbers; write a decimal with a point, or else put a space after it';

interface Numeral {
    text: string;
    start: number;
    end: number;
}

function numeralOf(node: unknown): Numeral | undefined {
    return isScalar(node) && node.type === 'PLAIN' && !node.tag && node.range && /^-?\d/.test(node.source ?? '')
        ? { text: node.source ?? '', start: node.range[0], end: node.range[1] }
        : undefined;
}

// A pair ends with its value, even where it is a mapping of its own, as in `[damage: 1]`.
function endOf(item: unknown): unknown {
    const last = isMap(item) ? item.items.at(-1) : item;
    return isPair(last) ? last.value : last;
}

function startOf(item: unknown): unknown {
    if (!isPair(item)) {
        return item;
    }
    return item.value ? undefined : item.key;
}

/** An error or a warning about the collection's own commas, as a node of the tree and its offset in `text`. */
export function findDecimalComma({ items }: YAMLMap | YAMLSeq, text: string): [number, string, number] | undefined {
    let split: number | undefined;
    let hasSpacedItems = false;
    for (let nth = 1; nth < items.length; nth++) {
        const before = numeralOf(endOf(items[nth - 1]));
        const after = numeralOf(startOf(items[nth]));
        if (!before || !after) {
            continue;
        }
        const gap = text.slice(before.end, after.start);
        if (gap === ',' && /^-?\d+$/.test(before.text) && !after.text.startsWith('-')) {
            if (!isScalar(items[nth - 1])) {
                return [abi.ATH_TREE_ERROR, CUT, before.end];
            }
            split ??= before.end;
        }
        hasSpacedItems ||= /^[, \t]{2,}$/.test(gap);
    }
    // `[1,5]` is two numbers, but `[1,5, 2]` may well not be three.
    return split !== undefined && hasSpacedItems ? [abi.ATH_TREE_WARNING, DOUBT, split] : undefined;
}
