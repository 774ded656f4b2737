import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
    { ignores: ['build*/', '**/dist/', '**/generated/'] },
    js.configs.recommended,
    { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
    {
        files: ['**/*.ts'],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
        rules: {
            '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
            '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
            // A callback that may return a change may also return nothing, and only `void` allows both.
            '@typescript-eslint/no-invalid-void-type': 'off',
        },
    },
);
