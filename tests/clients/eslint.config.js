// For every script in the project. ESLint is run from the top folder, where these paths start.

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  { files: ["app/sluk_lyset_app/web/**/*.js", "tests/page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/clients/*.js"], languageOptions: { globals: globals.node } },
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
);
