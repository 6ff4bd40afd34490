import { fileFindingMethod } from "../../graph/javascript/reflection.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import type { Span } from "../../languages/text.ts";
import { removalOf } from "../../rules/javascript/support/removal.ts";
import type { Remover } from "../remove/remover.ts";
import { javaScriptSyntax } from "./move.ts";

/** A field that holds a function is no such method: it is a key of each instance. */
const methodAt = (source: JavaScriptSource, { start }: Span) =>
  source.nodes("MethodDefinition").find(({ key }) => key.start === start);

export const javaScriptRemover: Remover<JavaScriptSource> = {
  syntax: javaScriptSyntax,
  withoutMethod(source, name) {
    const method = methodAt(source, name);
    return method && removalOf(source, method, method);
  },
  fileFinding(index, source, member) {
    const method = methodAt(source, member);
    return method && fileFindingMethod(index, source, method, member.name);
  },
};
