// Bytes as text, by what Node and every browser have.
import { AthanorError } from './errors.js';

// Each byte is an argument of one call, and those are limited. A multiple of 3 needs no padding.
const PIECE = 3 << 12;

export function toBase64(bytes: Uint8Array): string {
    let text = '';
    for (let at = 0; at < bytes.length; at += PIECE) {
        text += btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + PIECE)) as string);
    }
    return text;
}

function decode(text: string): string {
    try {
        return atob(text);
    } catch {
        throw new AthanorError('save', 'this text is not Base64, as saveAsText() gives');
    }
}

export function fromBase64(text: string): Uint8Array {
    const characters = decode(text);
    const bytes = new Uint8Array(characters.length);
    for (let nth = 0; nth < bytes.length; nth++) {
        bytes[nth] = characters.charCodeAt(nth);
    }
    return bytes;
}
