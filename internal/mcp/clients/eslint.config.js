import js from "@eslint/js";

// tsc knows the globals better than no-undef does.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
