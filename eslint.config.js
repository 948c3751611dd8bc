// Beside plain mistakes, this refuses what the oldest supported browsers lack. docs/server.md lists them.

import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import language from "eslint-plugin-es-x";
import globals from "globals";

const SCRIPTS = ["league/**/static/**/*.js", "tables/static/**/*.js"];
const TRANSLATING = ["gettext", "ngettext", "pgettext", "npgettext", "interpolate", "get_format"];

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-unused-vars": ["error", { argsIgnorePattern: "^_" }], "prefer-const": "error" } },
  { ...compat.configs["flat/recommended"], files: SCRIPTS },
  { ...language.configs["flat/restrict-to-es2021"], files: SCRIPTS },
  {
    files: SCRIPTS,
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries([...TRANSLATING, "htmx", "Chart"].map((name) => [name, "readonly"])) },
    },
    settings: { browsers: ["ios_saf 15", "chrome 89", "firefox 90"], lintAllEsApis: true },
    rules: {
      // Without `aggressive`, a method is noticed only on a literal.
      ...Object.fromEntries(
        ["findlast-findlastindex", "toreversed", "tosorted", "tospliced"].map((method) => [
          `es-x/no-array-prototype-${method}`,
          ["error", { aggressive: true }],
        ]),
      ),
      // These came with ES2022, but all three browsers have them.
      ...Object.fromEntries(
        ["top-level-await", "class-instance-fields", "class-private-fields", "class-private-methods"].map((name) => [`es-x/no-${name}`, "off"]),
      ),
      "es-x/no-regexp-lookbehind-assertions": "error", // Safari 16.4
      "no-restricted-syntax": [
        "error",
        { selector: "NewExpression[callee.name='FormData'][arguments.length>1]", message: "iOS 15 ignores the submitter." },
        { selector: "CallExpression[callee.property.name=/^(at|with|requestSubmit|showModal|randomUUID)$/]", message: "iOS 15.0 lacks this." },
      ],
    },
  },
  {
    files: ["tables/static/tables/rules/rules.js"], // its forms are the admin's
    rules: { "no-restricted-syntax": "off" },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
