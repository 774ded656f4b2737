// The second module: the library with the code that the apps share. It is no part of the package.
import { instantiate, type Runtime, type WasmSource } from '../runtime.js';
import type { Exports } from './generated/abi.js';

export * as abi from './generated/abi.js';
export { registerScenarios, Run, type RunOptions } from './scenario.js';

/** Give the result to `createContent`. Its `c` has every function that c/apps.h declares. */
export function startApps(wasm: WasmSource = new URL('./apps.wasm', import.meta.url)): Promise<Runtime<Exports>> {
    return instantiate(wasm);
}
