// A scene in the fragment of a link, which a browser never sends to the server. Gzip's checksum finds damage.

const PREFIX = '#scene=';
const LONGEST_FRAGMENT = 100_000;
const MOST_BYTES = 500_000;
const limits = `A link holds up to ${MOST_BYTES / 1000} KB of text, in up to ${LONGEST_FRAGMENT / 1000} thousand characters.`;

export const isSceneLink = (fragment: string): boolean => fragment.startsWith(PREFIX);

export async function toFragment(text: string): Promise<string> {
    const plain = new Blob([text]);
    const packed = await new Response(plain.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
    const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
    const fragment = PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    if (plain.size > MOST_BYTES || fragment.length > LONGEST_FRAGMENT) {
        throw new Error(`This scene is too large for a link, so download it instead. ${limits}`);
    }
    return fragment;
}

// Undefined as soon as it passes the limit, since a short link can unpack to a hundred megabytes.
async function unpack(base64: string): Promise<string | undefined> {
    const packed = Uint8Array.from(atob(base64.replaceAll('-', '+').replaceAll('_', '/')), (byte) =>
        byte.charCodeAt(0),
    );
    const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
    const pieces: BlobPart[] = [];
    for (let size = 0; size <= MOST_BYTES;) {
        const { done, value } = await reader.read();
        if (done) {
            return new Blob(pieces).text();
        }
        pieces.push(value);
        size += value.length;
    }
    await reader.cancel();
    return undefined;
}

export async function fromFragment(fragment: string): Promise<string> {
    const damaged = (): never => {
        throw new Error('This link is damaged, perhaps cut short when it was copied. Ask for the whole of it.');
    };
    const text =
        fragment.length > LONGEST_FRAGMENT ? undefined : await unpack(fragment.slice(PREFIX.length)).catch(damaged);
    if (text === undefined) {
        throw new Error(`The scene in this link is too large. ${limits}`);
    }
    return text;
}
