// The parts of a scene's text.
import { type Document, isMap, isNode, parseDocument } from 'yaml';

import { nestsTooDeep } from './nesting.js';

// With this schema, every value is written out again as it was spelt.
const read = (text: string): Document => parseDocument(text, { schema: 'failsafe', uniqueKeys: false });

/** The `scenario` section without its comments and layout. */
export function scenarioOf(text: string): string {
    if (nestsTooDeep(text)) {
        return text;
    }
    const scenario = read(text).get('scenario');
    return isNode(scenario) ? JSON.stringify(scenario) : '';
}

/** The text, with its comments, but with the scenario of an exported scene, and with its prefabs added. */
export function withScene(text: string, exported: string): string {
    const [whole, scene] = [read(text), read(exported)];
    const [own, added] = [whole.get('prefabs'), scene.get('prefabs')];
    if (isMap(own) && isMap(added)) {
        own.items.push(...added.items);
    } else if (added) {
        whole.set('prefabs', added);
    }
    whole.set('scenario', scene.get('scenario'));
    return whole.toString({ lineWidth: 0 });
}
