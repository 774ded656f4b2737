// Queues the view layer's mixer on the browser's audio.
import type { Library } from './library.js';

const SAMPLE_RATE = 44100;
const PIECE = 2048;
const SECONDS_AHEAD = 0.12;

export class Sound {
    #audio: AudioContext | undefined;
    #queuedUntil = 0;

    constructor(
        readonly library: Library,
        readonly stage: number,
    ) {}

    /** Returns whether it is now on. A browser allows this only after a click. */
    toggle(): boolean {
        void this.#audio?.close();
        this.#audio = this.#audio ? undefined : new AudioContext({ sampleRate: SAMPLE_RATE });
        this.#queuedUntil = 0;
        return this.#audio !== undefined;
    }

    update(): void {
        const audio = this.#audio;
        while (audio && this.#queuedUntil < audio.currentTime + SECONDS_AHEAD) {
            const source = new AudioBufferSourceNode(audio, { buffer: this.#mix() });
            const start = Math.max(this.#queuedUntil, audio.currentTime);
            source.connect(audio.destination);
            source.start(start);
            this.#queuedUntil = start + PIECE / SAMPLE_RATE;
        }
    }

    #mix(): AudioBuffer {
        const { library } = this;
        const buffer = new AudioBuffer({ length: PIECE, numberOfChannels: 2, sampleRate: SAMPLE_RATE });
        library.frame(() => {
            const at = library.reserve(PIECE * 2 * Float32Array.BYTES_PER_ELEMENT);
            library.c.view_mix_sound(library.c.view_mixer_of(this.stage), at, PIECE);
            const pairs = new Float32Array(library.bytes.buffer, at, PIECE * 2);
            for (const side of [0, 1]) {
                buffer.copyToChannel(
                    pairs.filter((_, nth) => nth % 2 === side),
                    side,
                );
            }
        });
        return buffer;
    }
}
