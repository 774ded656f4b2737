import { optionsOf } from '../arguments.js';
import { wordOf } from '../errors.js';
import * as abi from '../generated/abi.js';
import type { Runtime } from '../runtime.js';
import { History } from './history.js';

/** `sentence` says it all: "tick 41: rat (entity 4294967360): health.current was 8 and is now 6". */
export interface Difference extends Omit<abi.Difference, 'kind'> {
    kind: abi.DifferenceKind;
}

export interface ReplayReport extends Omit<abi.ReplayReport, 'difference'> {
    /** The first; undefined if every check has passed. */
    difference: Difference | undefined;
}

export interface RecordingOptions {
    /** Ticks between checks; 1 by default. */
    checkEvery?: number;
    /** Whether checks hold what has changed, as by default, or only a hash. */
    isDetailed?: boolean;
}

export interface Recording {
    /** What there is so far. It replays as far as it goes. */
    bytes(): Uint8Array<ArrayBuffer>;
    /** Ends it, and returns the whole. Throws if it has had to end early. */
    stop(): Uint8Array<ArrayBuffer>;
}

const differenceOf = (found: abi.Difference): Difference | undefined =>
    found.kind === abi.ATH_DIFFERENCE_NONE
        ? undefined
        : { ...found, kind: wordOf(abi.differenceKindNames, found.kind) };

// Apart from the world, so that the runtime holds on to this and not to that.
class Tape {
    #bytes = new Uint8Array(0);
    #length = 0;
    readonly user: number;

    constructor(runtime: Runtime) {
        this.user = runtime.lend((at, size) => {
            if (this.#length + size > this.#bytes.length) {
                const longer = new Uint8Array(2 * (this.#length + size));
                longer.set(this.#bytes);
                this.#bytes = longer;
            }
            this.#bytes.set(runtime.bytes.subarray(at, at + size), this.#length);
            return (this.#length += size);
        });
    }

    copy(): Uint8Array<ArrayBuffer> {
        return this.#bytes.slice(0, this.#length);
    }
}

export class Replays<C> extends History<C> {
    /** Records a save of the world, and from then on every input. This never changes what happens. */
    record(options: RecordingOptions = {}): Recording {
        const { runtime, holdings } = this;
        const { checkEvery, isDetailed } = optionsOf(options, ['checkEvery', 'isDetailed']);
        const tape = new Tape(runtime);
        holdings.lent.add(tape.user);
        runtime.frame(() => {
            const def = { write: runtime.functions.write, user: tape.user, checkEvery, isDetailed };
            this.check(
                this.c.ath_start_recording(
                    this.address,
                    runtime.pass(abi.RecordingDef, def, this.c.ath_default_recording_def),
                ),
            );
        });
        const stop = (): Uint8Array<ArrayBuffer> => {
            if (holdings.lent.has(tape.user)) {
                this.check(this.c.ath_stop_recording(this.address));
                holdings.lent.delete(tape.user);
                runtime.takeBack(tape.user);
            }
            return tape.copy();
        };
        return { bytes: () => tape.copy(), stop };
    }

    /** Plays a recording with this world's content, up to its end or the first difference, which is no error. */
    replay(recording: Uint8Array | ArrayBuffer): ReplayReport {
        const { runtime } = this;
        const report = runtime.receive(abi.ReplayReport, (result) =>
            this.check(this.c.ath_replay(this.address, ...runtime.passBytes(recording), result)),
        );
        return { ...report, difference: differenceOf(report.difference) };
    }

    /** The first difference from this world to the other. There is none exactly when their hashes are equal. */
    compare(other: Replays<C>): Difference | undefined {
        this.beside(other);
        return differenceOf(
            this.runtime.receive(abi.Difference, (result) =>
                this.check(this.c.ath_compare(this.address, other.address, result)),
            ),
        );
    }
}
