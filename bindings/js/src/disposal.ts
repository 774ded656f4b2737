/// <reference lib="esnext.disposable" preserve="true" />
const registry = new FinalizationRegistry<() => void>((release) => {
    release();
});

/** Returns a function that runs `release` once. It also runs if `owner` is collected, so it must not refer to it. */
export function releasing(owner: object, release: () => void): () => void {
    const token = {};
    registry.register(owner, release, token);
    return () => {
        if (registry.unregister(token)) {
            release();
        }
    };
}

/** The key that `using` looks for, or the one that compilers fall back on where there is none. */
export const disposeKey: typeof Symbol.dispose = ((Symbol as Partial<SymbolConstructor>).dispose ??
    Symbol.for('Symbol.dispose')) as typeof Symbol.dispose;
