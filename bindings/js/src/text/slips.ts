// What people type that YAML takes for something else, in the words that the library's own parser has for it.
import type { YAMLError } from 'yaml';

type Slip = [message: string, offset: number];

const COMMENT = "comments start with '#', not '//' or '/*'; if this is meant as text, put it in quotes";
const NO_BREAK_SPACE = 'there is a no-break space here, as in text copied from a web page; type a plain space instead';
const NEEDS_QUOTES = 'text that starts with this character needs quotes';

// A colour, or the glyph of a wall. "#add more here" is a comment after all.
const LOST_VALUE =
    /^[ \t]*(#(?:(?:[\da-f]{2}){3,4}(?![^\s,\]}])|[\da-f]{3,4}(?=[ \t]*(?:[,\]}#\r\n]|$))|(?=[ \t]*(?:[,\]}\r\n]|$))))/i;

const explanations: Partial<Record<YAMLError['code'], string>> = {
    BAD_ALIAS: NEEDS_QUOTES,
    BAD_SCALAR_START: NEEDS_QUOTES,
    BAD_DQ_ESCAPE: "unknown escape; write a backslash as '\\\\', or use single quotes",
    BLOCK_AS_IMPLICIT_KEY: "a key cannot start here; check the indentation, or put text that holds ': ' in quotes",
    TAB_AS_INDENT: 'a tab cannot indent a line; use spaces',
};

/** A value that should be at `offset` may have become a comment. */
export function findLostValue(text: string, offset: number): Slip | undefined {
    const [found, value] = LOST_VALUE.exec(text.slice(offset, offset + 200)) ?? [];
    return found && value
        ? [
              `'#' starts a comment, so this value is lost; write it in quotes: "${value}"`,
              offset + found.length - value.length,
          ]
        : undefined;
}

/** In text that is not in quotes, and starts at `offset`. */
export function findStrayText(plain: string, offset: number): Slip | undefined {
    const found = /(?<=^|:)\u00A0|(?<=^|[ \t\n])\/[/*]/.exec(plain);
    return found ? [found[0] === '\u00A0' ? NO_BREAK_SPACE : COMMENT, offset + found.index] : undefined;
}

// A comment that swallows a brace, or one of another language, shows as an error on its line or the next.
function findEarlierCause(text: string, offset: number): Slip | undefined {
    const from = Math.max(offset - 1000, 0);
    const start = from + (/[^\n]*\n\s*[^\n]*$/.exec(text.slice(from, offset))?.index ?? 0);
    const near = text.slice(start, offset) + (/^.*/.exec(text.slice(offset, offset + 1000))?.[0] ?? '');
    const bare = near.replace(/"(?:[^"\\\n]|\\.)*"|#.*/g, (skipped) => ' '.repeat(skipped.length));
    const lost = Array.from(bare.matchAll(/[:[]/g), ({ index }) => findLostValue(text, start + index + 1));
    return lost.find(Boolean) ?? findStrayText(bare, start);
}

export function explain({ code, message, pos: [offset] }: YAMLError, text: string): Slip {
    const fence = /^```/m.exec(text);
    if (fence) {
        return ["this is the fence of a Markdown code block; remove the lines with '```'", fence.index];
    }
    return findEarlierCause(text, offset) ?? [explanations[code] ?? message, offset];
}
