// The wordings by which a comment tells of an edit, and not of the code.
import { withoutDecoration } from "./banners.ts";
import { substanceOf } from "./substance.ts";
import { wordsOf } from "./vocabulary.ts";

/** A pattern costs more to compile than to run, so each is tried only on a line that has one of its words. */
type Wording = [words: string, pattern: RegExp];

const PLAIN: Wording[] = [
  [
    "new added changed updated fixed removed modified",
    /(^|[-(] ?)(NEW|ADDED|CHANGED|UPDATED|FIXED|REMOVED|MODIFIED)\b/,
  ],
  ["new added changed updated fixed removed", /(^|[-(] ?)(New|Added|Changed|Updated|Fixed|Removed):/],
  [
    "added removed renamed moved replaced refactored reverted enhanced improved",
    /(^|\()(Added|Removed|Renamed|Moved|Replaced|Refactored|Reverted|Enhanced|Improved) (?!\w+ - |\w+s (are|go|stay)\b)(?!to\b|by\b|when\b)\w/,
  ],
  [
    "changed updated switched increased reduced decreased lowered raised moved",
    /^(Changed|Updated|Switched|Increased|Reduced|Decreased|Lowered|Raised|Moved) (from|to)\b|\((changed|increased|reduced|moved) from\b/,
  ],
  [
    "updated corrected adjusted modified",
    /^(Updated|Corrected|Adjusted|Modified) (call|import|path|logic|description|signature|condition)s?\b|\((Updated|Modified)( [A-Z]\w+)*\)/,
  ],
  // "Now holds the lock" and "is now empty" tell of the running program.
  [
    "now",
    /(?<!\b(for|right) )\b[Nn]ow (always |only |also |just )?(?!(has|holds|contains|points|equals|owns|exists|ours|\w+ss|this|its)\b)([a-z]{3,}s|use|using|always)\b/,
  ],
  ["now", /\b(is|are) now in\b|\b[Nn]ow (handled|done|imported|managed|provided|passed|defined|included)\b/],
  [
    "now",
    /\b(handled|done|happens?|passed|imported|ignored|defaults?)\b.*(?<!\b(for|right|by|to)) now\b(?! that)/,
  ],
  ["simplified", /^Simplified (for (?!now|demo|test|brevity|this|example)|to \w|from )/],
  ["previously formerly", /\((previously|formerly) \w+ |\b(was|were) previously\b.*\bnow\b|^Previously\b/],
  ["new", /\bUse the new \w+ (function|helper|service|module)/],
  ["introduce reintroduce reintroduced", /^Re-?introduce/],
  ["before", /\b[Ss]ame as before|\bas before\W*$/],
  ["unchanged new existing was need", /\(([Uu]nchanged|new|existing|(was|no need for) [^)]+)\)/],
  [
    "unchanged same",
    /\b(logic|code|rest) (remains |is )?(unchanged|the same)|\((remain|stay)s? (\w+ )?(unchanged|the same)\)/i,
  ],
  ["longer", /\b[Nn]o longer (needed|needs|used|using|uses)\b/],
  ["moved removed", /^(?![Aa]lready|[Ii]f )[\w ]{1,30} (moved to \w|removed\W*$|removed [-(])/],
  // These speak to whoever makes the edit.
  ["existing rest other", /^\.{3} ?\(?(existing|rest of|other)\b/],
  ["existing original", /^(Keep|Use) (the )?(existing|original) (logic|code|implementation)\b/],
  [
    "add added",
    /^Add(ed)? this\b|^<-+ ?[Aa]dd|^Add (at|to|near) the .* of (the|this) file$|^Add (more|other) .*\b(as needed|here)$/,
  ],
];
const POINTS_AT_EDIT = /^<{3,} ?[A-Z]/;

/** In new code these may tell of the running program. In code that replaces other code, they compare the two. */
const COMPARING: Wording[] = [
  ["once", /[a-z] ONCE\b/],
  ["still keep", /^(Still (?!\w+(ing|ed)\b)[a-z]+|Keep [a-z]+ing) (?!.*\b(if|when|while|until|on|after)\b)/],
  ["more", /^More (specific|descriptive|robust|accurate|detailed|informative)\b/],
  ["now", /^(Only|Always) .*(?<!\b(for|right|by|to|until)) now$/],
];

function isWorded(line: string, wordings: readonly Wording[]): boolean {
  const [text, words] = [withoutDecoration(line), new Set(wordsOf(line))];
  return wordings.some(
    ([keys, pattern]) => keys.split(" ").some((key) => words.has(key)) && pattern.test(text),
  );
}

/** Whether a comment gives no reason, warning or the like. */
export const explainsNothing = (prose: string): boolean => (substanceOf(prose) ?? "a fact") === "a fact";

export const isHistory = (line: string): boolean => POINTS_AT_EDIT.test(line) || isWorded(line, PLAIN);

export const mayCompare = (line: string): boolean => isWorded(line, COMPARING) && explainsNothing(line);
