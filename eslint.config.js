import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/built/", ".venv/"] },
  js.configs.recommended,
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "tools/*.js"], languageOptions: { globals: globals.node } },
];
