import { basename, extname } from "node:path";
import { languageOf } from "./registry.ts";

/** Programming languages only: a style sheet, a page or data is not what a clean result is taken to cover. */
const EXTENSIONS = {
  Astro: "astro",
  C: "c",
  "C or C++ header": "h",
  "C#": "cs",
  "C++": "cc cpp cxx hh hpp hxx",
  Clojure: "clj cljc cljs",
  CoffeeScript: "coffee",
  CUDA: "cu",
  Cython: "pyx",
  Dart: "dart",
  Elixir: "ex exs",
  Elm: "elm",
  Erlang: "erl",
  "F#": "fs fsx",
  Fortran: "f90 f95",
  Groovy: "groovy",
  Haskell: "hs",
  Julia: "jl",
  "Jupyter notebook": "ipynb",
  Kotlin: "kt kts",
  Lua: "lua",
  Nim: "nim",
  "Objective-C or MATLAB": "m",
  "Objective-C++": "mm",
  OCaml: "ml",
  Perl: "pl pm",
  PHP: "php",
  PowerShell: "ps1",
  R: "r",
  Ruby: "rb rake",
  Scala: "scala",
  Shell: "sh bash zsh fish",
  Solidity: "sol",
  Swift: "swift",
  "Visual Basic": "vb",
  "windowed Python": "pyw",
  Zig: "zig",
};

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([name, list]) => list.split(" ").map((end) => [`.${end}`, name])),
);

const INTERPRETERS: [program: RegExp, language: string][] = [
  [/\b(python|pypy|uv\b)/, "Python script"],
  [/\b(node|deno|bun|tsx|zx)\b/, "JavaScript or TypeScript script"],
  [/\b(ba|da|z|k|fi)?sh\b/, "Shell"],
  [/\bruby/, "Ruby"],
  [/\bperl/, "Perl"],
  [/\bphp/, "PHP"],
];

/** The language of a source file that no grammar is used for, by its name. */
export function otherLanguageOf(path: string): string | undefined {
  if (languageOf(path)) return undefined;
  const extension = extname(path);
  const isKnownInLowerCase = languageOf(path.toLowerCase()) !== undefined;
  return isKnownInLowerCase ? `named *${extension}` : BY_EXTENSION.get(extension.toLowerCase());
}

/** The same for a script that has no extension, by its `#!` line. Only such a file is read. */
export function scriptLanguageOf(path: string, read: () => string | undefined): string | undefined {
  const shebang = basename(path).includes(".") ? undefined : /^#!.*/.exec(read() ?? "")?.[0];
  return shebang && (INTERPRETERS.find(([program]) => program.test(shebang))?.[1] ?? "script");
}
