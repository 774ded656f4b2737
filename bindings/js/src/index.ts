import { expectInstance, optionsOf } from './arguments.js';
import { Content } from './content.js';
import { instantiate, Runtime, type WasmSource } from './runtime.js';
import { data } from './sources.js';
import type { ComponentTypes, ComponentValues } from './types.js';

export type { Check, ConditionOptions, Content, EffectOptions, Hook, Landing, SystemOptions } from './content.js';
export { AthanorError, type Diagnostic, type ErrorCode } from './errors.js';
export type { Passage, WorldEvent } from './events.js';
export type {
    CancelReason,
    Control,
    Disposition,
    EventKind,
    Kind,
    Ledger,
    Metric,
    Outcome,
    Reach,
    Refusal,
    Role,
    WalkResult,
} from './generated/abi.js';
export type {
    Components,
    CueDef,
    DamageTypeDef,
    Definitions,
    FactionDef,
    LifeCycleDef,
    MaterialDef,
    ReactionDef,
    SpellDef,
    StatusDef,
} from './generated/types.js';
export type { Query, Row } from './query.js';
export type { Runtime, WasmSource } from './runtime.js';
export { data, type Source } from './sources.js';
export type * from './types.js';
export { NO_WAY, type Path, type PathOptions, type Step } from './world/creatures.js';
export type { Breakdown, Chain } from './world/history.js';
export type { Area, Blow, Cast, Intent, WorldHooks } from './world/hooks.js';
export { CellState } from './world/matter.js';
export type { Difference, Recording, RecordingOptions, ReplayReport } from './world/replays.js';
export { type Region, Visibility } from './world/space.js';
export type { Aim, LastingCue, Verdict } from './world/spells.js';
export type { EffectOverTime } from './world/vitals.js';
export type { World, WorldOptions } from './world/world.js';

export interface ContentOptions<T> {
    /** The game's own components, written as in the `components` section of content. */
    components?: T;
    /** Whether to begin with the stock content; true by default. */
    stock?: boolean;
    /** From `start`. By default, all content shares one. */
    runtime?: Runtime;
}

/** Starts the library anew, from the package's own WebAssembly or from wherever the game serves that. */
export function start(wasm: WasmSource = new URL('./athanor.wasm', import.meta.url)): Promise<Runtime> {
    return instantiate(wasm);
}

let shared: Promise<Runtime> | undefined;

function sharedRuntime(): Promise<Runtime> {
    shared ??= start().catch((error: unknown) => {
        shared = undefined;
        throw error;
    });
    return shared;
}

/** Where a game begins. Nothing after this is asynchronous. */
export async function createContent<const T extends ComponentTypes = never>(
    options: ContentOptions<T> = {},
): Promise<Content<[T] extends [never] ? unknown : ComponentValues<T>>> {
    const { components, stock = true, runtime } = optionsOf(options, ['components', 'stock', 'runtime']);
    if (runtime) {
        expectInstance(runtime, Runtime, 'a runtime from start()');
    }
    const content = new Content<[T] extends [never] ? unknown : ComponentValues<T>>(
        runtime ?? (await sharedRuntime()),
        stock,
    );
    if (components) {
        content.load(data({ components }, 'createContent'));
    }
    return content;
}
