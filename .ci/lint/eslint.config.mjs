import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {languageOptions: {globals: {...globals.browser, ...globals.node}}, rules: {eqeqeq: 'error', 'prefer-const': 'error'}},
  // These are joined into one script or run inside a game, so they share names. tsc checks those.
  {files: ['src/**/*.js'], rules: {'no-undef': 'off', 'no-unused-vars': ['error', {varsIgnorePattern: '^_', vars: 'local'}]}},
  {files: ['src/render/page/*.js'], languageOptions: {sourceType: 'script'}},
];
