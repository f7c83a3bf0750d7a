import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const MARKUP = "/^(innerHTML|insertAdjacentHTML|createContextualFragment|setHTMLUnsafe)$/";

export default defineConfig(
  globalIgnores(["pkg", "dist", "test-results"]),
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { project: ["tsconfig.json", "tsconfig.workers.json"] } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "no-restricted-syntax": [
        "error",
        {
          selector: `MemberExpression[property.name=${MARKUP}]`,
          message: "Text is never markup; use ui/dom.",
        },
      ],
    },
  },
);
