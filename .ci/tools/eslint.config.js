// ESLint's recommended rules, for the page's scripts and for those that Node.js runs.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["internal/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["internal/solc/**", ".ci/**"], languageOptions: { globals: globals.node } },
];
