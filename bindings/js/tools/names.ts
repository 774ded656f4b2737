/** `CAST_FAILED` and `cast_failed` give `castFailed`. */
export const camelCase = (name: string): string =>
    name.toLowerCase().replace(/[_ ](.)/g, (_, letter: string) => letter.toUpperCase());

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export const unionOf = (words: readonly string[]): string => words.map((word) => JSON.stringify(word)).join(' | ');
