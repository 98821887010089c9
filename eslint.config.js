import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/built/", ".venv/", "build/"] },
  js.configs.recommended,
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { files: ["site/*.js"], languageOptions: { globals: { ...globals.browser, BUILD: "readonly" } } },
  { files: ["*.js", "tools/*.js"], languageOptions: { globals: globals.node } },
];
