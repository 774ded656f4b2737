// The WebAssembly module that holds the library, the view layer and the model of a session.
import wasm from '../../../bindings/js/dist/apps/apps.wasm?url';
import * as abi from '../../../bindings/js/src/apps/generated/abi.js';
import { instantiate, type Runtime } from '../../../bindings/js/src/runtime.js';

export { buildTree, stockSources } from '../../../bindings/js/src/catalog.js';
export { parse } from '../../../bindings/js/src/text/index.js';
export { abi };

export type Library = Runtime<abi.Exports>;

export const startLibrary = (): Promise<Library> => instantiate(wasm);

export const functionsOf = (library: Library): abi.JsAppFunctions =>
    library.receive(abi.JsAppFunctions, library.c.js_get_app_functions);

/** What `add` writes to a text_line. */
export function lineFrom(library: Library, add: (line: number) => void): string {
    return library.frame(() => {
        const line = library.pass(abi.TextLine, {});
        add(line);
        return abi.TextLine.read(library, line).text;
    });
}

/** What `write` writes to a game_buffer. */
export function textFrom(library: Library, write: (buffer: number) => void): string {
    return library.frame(() => {
        const buffer = library.pass(abi.GameBuffer, {});
        write(buffer);
        const text = library.string(library.c.game_text(buffer));
        const { hasFailed } = abi.GameBuffer.read(library, buffer);
        library.c.game_free_buffer(buffer);
        if (hasFailed) {
            throw new Error('out of memory');
        }
        return text;
    });
}
