// Completes keys and names from the library's JSON Schema.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { isPair, isScalar, parseDocument, visit } from 'yaml';

import { nestsTooDeep } from './nesting.js';

export interface Schema {
    $ref?: string;
    description?: string;
    anyOf?: Schema[];
    allOf?: Schema[];
    enum?: unknown[];
    items?: Schema;
    properties?: Record<string, Schema>;
    additionalProperties?: Schema | boolean;
    definitions?: Record<string, Schema>;
}

const CURSOR = '\uE000';
const LONGEST_TEXT = 200_000;

/** The keys that lead to the cursor. */
function placeOf(text: string): { keys: string[]; isKey: boolean } | undefined {
    let place;
    visit(parseDocument(text, { uniqueKeys: false }), {
        Scalar(role, { value }, ancestors) {
            if (String(value).includes(CURSOR)) {
                const isKey = role === 'key';
                const keys = ancestors.filter(isPair).map(({ key }) => (isScalar(key) ? String(key.value) : ''));
                place = { keys: isKey ? keys.slice(0, -1) : keys, isKey };
            }
        },
    });
    return place;
}

/** Every form that a value may take. One item may stand for a list, so lists are passed through. */
function formsOf(root: Schema, schemas: Schema[]): Schema[] {
    const forms = new Set(schemas);
    for (const { $ref, anyOf = [], allOf = [], items } of forms) {
        const named = $ref ? root.definitions?.[$ref.replace(/.*\//, '')] : undefined;
        [...anyOf, ...allOf, items, named].forEach((form) => form && forms.add(form));
    }
    return [...forms];
}

function childrenOf({ properties = {}, additionalProperties: others }: Schema, key: string): Schema[] {
    const child = Object.hasOwn(properties, key) ? properties[key] : others;
    return typeof child === 'object' ? [child] : [];
}

function optionsAt(root: Schema, keys: string[], wantsKey: boolean, wantsWord: boolean): Completion[] {
    // The root's other form is a file that is one prefab, which has no scenario.
    const forms = keys.reduce(
        (outer, key) =>
            formsOf(
                root,
                outer.flatMap((form) => childrenOf(form, key)),
            ),
        root.anyOf?.slice(0, 1) ?? [],
    );
    const fields = forms.flatMap(({ properties = {} }) => Object.entries(properties));
    const words = forms.flatMap((form) => form.enum ?? []);
    const options: Completion[] = [
        ...(wantsWord ? words.map((word) => ({ label: String(word) })) : []),
        ...(wantsKey
            ? fields.map(([label, { description = '' }]) => ({ label, apply: `${label}: `, detail: description }))
            : []),
    ];
    return [...new Map(options.map((option) => [option.label, option])).values()];
}

export function complete(context: CompletionContext, schema: () => Schema): CompletionResult | null {
    const { doc } = context.state;
    const word = context.matchBefore(/[A-Za-z]\w*/);
    if ((!word && !context.explicit) || doc.length > LONGEST_TEXT || nestsTooDeep(doc.toString())) {
        return null;
    }
    const from = word?.from ?? context.pos;
    const line = doc.lineAt(from);
    const lead = doc.sliceString(line.from, from);
    const isAlone = !lead.trim() && !doc.sliceString(context.pos, line.to).trim();
    const place = placeOf(doc.sliceString(0, from) + CURSOR + (isAlone ? ':' : '') + doc.sliceString(context.pos));
    const wantsKey = place?.isKey || !/:\s*$/.test(lead);
    return place ? { from, options: optionsAt(schema(), place.keys, wantsKey, !place.isKey), validFor: /^\w*$/ } : null;
}
