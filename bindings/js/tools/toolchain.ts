import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const sysroot = process.env.WASI_SYSROOT;
export const targetFlags = ['--target=wasm32-wasi', ...(sysroot ? [`--sysroot=${sysroot}`] : [])];

const advice = `Athanor is built from C when it is installed from git. Install what that needs, and try again:
  Debian, Ubuntu: apt-get install clang lld llvm wasi-libc libclang-rt-dev-wasm32 cmake make libxxhash-dev
  Elsewhere:      CMake, xxHash, and the WASI SDK, with its bin folder on PATH and WASI_SYSROOT set
A tarball made by 'npm pack' has the WebAssembly in it, and needs none of this.`;

/** Shows the output only if it fails. */
export function run(command: string, ...words: string[]): void {
    const { status, stdout, stderr } = spawnSync(command, words, { encoding: 'utf8', maxBuffer: 1 << 28 });
    if (status !== 0) {
        console.error(`${stdout}${stderr}${command === 'cmake' && words[0] !== '--build' ? advice : ''}`);
        process.exit(1);
    }
}

function linksForWasi(): boolean {
    const folder = mkdtempSync(join(tmpdir(), 'athanor-'));
    const input = '#include <stdlib.h>\nint main(void) { return 0; }';
    const { status } = spawnSync('clang', [...targetFlags, '-x', 'c', '-', '-o', join(folder, 'probe')], { input });
    rmSync(folder, { recursive: true });
    return status === 0;
}

export function requireToolchain(): void {
    const missing = ['clang', 'cmake'].filter((command) => spawnSync(command, ['--version']).status !== 0);
    if (!missing.includes('clang') && !linksForWasi()) {
        missing.push("clang's linker or C library for WebAssembly");
    }
    if (missing.length) {
        console.error(`Missing: ${missing.join(', ')}\n${advice}`);
        process.exit(1);
    }
}
