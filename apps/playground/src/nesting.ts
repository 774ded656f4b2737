// The parsers behind highlighting and completion recurse, and overflow the stack on text that the library only refuses.

// Far past what loads, since brackets in a string count too.
const DEEPEST = 300;
// Such as a map, whose characters mean nothing to a parser.
const BLOCK_TEXT = /: \|[-+]?\n( +).*(?:\n\1.*)*/g;

/** By open brackets, and by the marks of lists and mappings within one line. */
export function nestsTooDeep(text: string): boolean {
    let [brackets, marks] = [0, 0];
    for (const [found] of text.replace(BLOCK_TEXT, '').matchAll(/[[\]{}\n]|[-?:] /g)) {
        if (found === '[' || found === '{') {
            brackets++;
        } else if (found === ']' || found === '}') {
            brackets = Math.max(0, brackets - 1);
        } else {
            marks = found === '\n' ? 0 : marks + Number(brackets === 0);
        }
        if (brackets + marks > DEEPEST) {
            return true;
        }
    }
    return false;
}
