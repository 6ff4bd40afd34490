import { extname } from "node:path";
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
  Kotlin: "kt kts",
  Lua: "lua",
  Nim: "nim",
  "Objective-C or MATLAB": "m",
  "Objective-C++": "mm",
  OCaml: "ml",
  Perl: "pl pm",
  PHP: "php",
  PowerShell: "ps1",
  R: "r R",
  Ruby: "rb rake",
  Scala: "scala",
  Shell: "sh bash zsh fish",
  Solidity: "sol",
  Swift: "swift",
  "Visual Basic": "vb",
  Zig: "zig",
};

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([name, list]) => list.split(" ").map((end) => [`.${end}`, name])),
);

/** The language of a source file for which there is no grammar. */
export const otherLanguageOf = (path: string): string | undefined =>
  languageOf(path) ? undefined : BY_EXTENSION.get(extname(path));
