import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { removalOf } from "../../rules/javascript/support/removal.ts";
import type { Remover } from "../remove/remover.ts";
import { javaScriptSyntax } from "./move.ts";

export const javaScriptRemover: Remover<JavaScriptSource> = {
  syntax: javaScriptSyntax,
  withoutMethod(source, { start }) {
    const member = source
      .nodes("MethodDefinition", "PropertyDefinition")
      .find(({ key }) => key.start === start);
    return member && removalOf(source, member, member);
  },
};
