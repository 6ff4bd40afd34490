// Stands in for highlight.js's own types, which would bring the DOM's into all of the code for Node.
export type LanguageFn = (highlighter: never) => unknown;

declare const grammar: LanguageFn;
export default grammar;
