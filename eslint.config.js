import js from "@eslint/js";
import globals from "globals";

export default [
  // The worker is linted whole, as builds write it: .ci/run puts those in target/workers.
  { ignores: ["target/*", "!target/workers", ".venv", "sample-repo", "templates/hosts"] },
  js.configs.recommended,
  { files: ["templates/{catalogue,editor}/**"], languageOptions: { globals: globals.browser } },
  { files: ["target/workers/**"], languageOptions: { globals: globals.worker } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
