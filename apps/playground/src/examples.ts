// The scenes that come with the page.
import meadow from '../meadow.yaml?raw';
import { type Library, textFrom } from './library.js';

const found = import.meta.glob<string>('../../../examples/*.yaml', { query: '?raw', import: 'default', eager: true });
const files = new Map(Object.entries(found).map(([path, text]) => [path.replace(/.*\//, ''), text]));

export const FIRST_NAME = 'Burning meadow';
export const firstText = meadow;

/** A scene may include any file of examples/. */
export const readExampleFile = (path: string): string | undefined => files.get(path);

const titleOf = (file: string): string =>
    file
        .replace('.yaml', '')
        .replaceAll('-', ' ')
        .replace(/^./, (letter) => letter.toUpperCase());

export function listExamples(library: Library): Map<string, () => string> {
    const newDungeon = (): string =>
        textFrom(library, (buffer) => library.c.js_write_dungeon(buffer, Math.floor(Math.random() * 1e6)));
    return new Map([
        [FIRST_NAME, () => meadow],
        ['Generated dungeon', newDungeon],
        ...[...files]
            .filter(([, text]) => /^scenario:/m.test(text))
            .map(([file, text]) => [titleOf(file), () => text] as const),
    ]);
}
