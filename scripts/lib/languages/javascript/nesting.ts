/** Well below the depth at which the native parser overflows a small stack. */
const SAFE_DEPTH = 600;

const SPACE = 32;

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const QUOTED = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\./y;
const STARTS_STATEMENT = /(const|let|var|export|import|return|interface|type)(?![\w$])/y;
const DECLARATION = /(const|let|export|import|function)(?![\w$])/y;
/** Ends the statement before it in a file that has no semicolons. */
const EXPORT = /(?<=\n)export (const|function|class|interface|type) [\w$]/y;
const CONTINUES = /(in|instanceof|as|satisfies|extends)(?![\w$])/y;
const ELSE = /else(?![\w$])/y;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

const isWordCharacter = (code: number): boolean =>
  (code >= 97 && code <= 122) ||
  (code >= 65 && code <= 90) ||
  (code >= 48 && code <= 57) ||
  code === 95 ||
  code === 36;

/**
 * An upper estimate of the depth of the syntax tree. Each token since the last separator can add
 * a level inside each open bracket. `else` and `<` nest across separators, so they are counted apart.
 */
export function mayNestTooDeeply(text: string): boolean {
  const outer: { closer: string; base: number; depth: number; chained: number }[] = [];
  let [base, depth, chained, at, previous] = [0, 0, 0, 0, ""];
  const isAt = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    return pattern.test(text);
  };
  while (at < text.length && depth + chained <= SAFE_DEPTH) {
    if (text.charCodeAt(at) <= SPACE) {
      at += 1;
      continue;
    }
    const character = text.charAt(at);
    let end = at + 1;
    if (character === "/" && isAt(COMMENT)) {
      at = COMMENT.lastIndex;
      continue;
    }
    if (isWordCharacter(text.charCodeAt(at))) {
      while (isWordCharacter(text.charCodeAt(end))) end += 1;
      if (previous === ";" ? isAt(DECLARATION) : character === "e" && isAt(EXPORT))
        chained = outer.at(-1)?.chained ?? 0;
      if (character === "e" && isAt(ELSE)) chained += 1;
      else depth = (previous === "}" && !isAt(CONTINUES)) || isAt(STARTS_STATEMENT) ? base : depth + 1;
    } else if (character === "(" || character === "[" || character === "{") {
      depth += 1;
      outer.push({ closer: CLOSERS[character] as string, base, depth, chained });
      base = depth;
    } else if (character === outer[outer.length - 1]?.closer) {
      ({ base, depth, chained } = outer.pop() ?? { base, depth, chained });
    } else if (character === ";" || character === ",") {
      depth = base;
    } else if (character === "<") {
      chained += 1;
    } else {
      if ((character === '"' || character === "'" || character === "\\") && isAt(QUOTED))
        end = QUOTED.lastIndex;
      depth += 1;
    }
    previous = character;
    at = end;
  }
  return depth + chained > SAFE_DEPTH;
}
