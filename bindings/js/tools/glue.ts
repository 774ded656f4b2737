// Writes the C that exports each function in terms of numbers: seconds, units and entities, and no BigInt.
import type { Declarations, Signature, Struct, Variable } from './headers.js';

const fromNumber: Record<string, string> = {
    ath_entity: 'js_to_whole',
    uint64_t: 'js_to_whole',
    int64_t: '(int64_t)js_to_whole',
    ath_time: 'ath_seconds',
    ath_amount: 'ath_units',
};
const divisors: Record<string, string> = { ath_time: ' / ATH_SECOND', ath_amount: ' / ATH_UNIT' };

/** Only hashes need all 64 bits. */
export const returnsBigInt = ({ name }: Signature): boolean => name.endsWith('_hash');

function parameterOf({ name, spelling, type }: Variable): string {
    return typeof type !== 'string'
        ? `const ${type.name} *${name}`
        : `${type in fromNumber ? 'double' : `__typeof__(${spelling})`} ${name}`;
}

function argumentOf({ name, type }: Variable): string {
    return typeof type !== 'string' ? `*${name}` : `${fromNumber[type] ?? ''}(${name})`;
}

function wrapperOf(signature: Signature): string {
    const { name, result } = signature;
    const parameters = signature.parameters.map(parameterOf);
    const call = `${name}(${signature.parameters.map(argumentOf).join(', ')})`;
    let [type, body] = [result.spelling, result.type === 'void' ? call : `return ${call}`];
    if (typeof result.type !== 'string') {
        parameters.push(`${result.spelling} *result`);
        [type, body] = ['void', `*result = ${call}`];
    } else if (result.type in fromNumber && !returnsBigInt(signature)) {
        [type, body] = ['double', `return (double)${call}${divisors[result.type] ?? ''}`];
    }
    const declaration = `${type} glue_${name}(${parameters.join(', ') || 'void'})`;
    return `__attribute__((export_name("${name}"))) ${declaration} { ${body}; }`;
}

function assertionsOf({ name, size, members }: Struct): string[] {
    return [
        `sizeof(struct ${name}) == ${size}`,
        ...members.map((member) => `offsetof(struct ${name}, ${member.name}) == ${member.offset}`),
    ].map((claim) => `_Static_assert(${claim}, "JavaScript has another layout");`);
}

export function writeGlue(header: string, { structs, functions }: Declarations): string {
    return [
        `#include "${header}"`,
        '#include "numbers.h"',
        ...[...structs.values()].flatMap(assertionsOf),
        ...[...functions.values()].map(wrapperOf),
        '',
    ].join('\n');
}
