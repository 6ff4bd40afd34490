import fc from "fast-check";

const STRINGS = [
  ...["", " ", "\n", "\r\n", "\0", "a\0b", "\ud83d", "\ude00", "😀", "\ufeff", "\u001b[2J", "x".repeat(300)],
  ...[".", "..", "/", "!", "src", "src/", "./src/a.js", "src//a.js", "src\\a.js", "src/a.js/b", "new/b.js"],
  ...[
    "../outside.js",
    "src/../../outside.js",
    "link/outside.js",
    "dangling/a.js",
    "loop/a.js",
    ".git/config",
  ],
  ...[".agents/local/state/x", "tidyline.json", "a/".repeat(3000), "%", "%00", "file:", "file:src/a.js"],
  ...["__proto__", "constructor", "toString", "-x", "*", "(", "[", "{0}", "$&", "```", "</script>"],
];
const NUMBERS = [0, 1, 2, -1, 7, 0.5, 2 ** 31, 2 ** 53 - 1, 1e300];

function* placesIn(value, path = []) {
  yield { path, value };
  if (value && typeof value === "object")
    for (const [key, inner] of Object.entries(value)) yield* placesIn(inner, [...path, key]);
}

/** `change` gives what stands in a place: no value, one, or in a list several. */
function changed(value, [key, ...rest], change) {
  if (key === undefined) return change(value);
  if (!value || typeof value !== "object") return [value];
  const entries = Object.entries(value).flatMap(([name, inner]) =>
    (name === key ? changed(inner, rest, change) : [inner]).map((result) => [name, result]),
  );
  return [Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries)];
}

/** Mostly of the type that was there, since that gets past a schema and into the code behind it. */
function changesOf(value, strings) {
  const putting = (arbitrary) => arbitrary.map((other) => () => [other]);
  const text = fc.oneof(
    { arbitrary: fc.constantFrom(...STRINGS), weight: 3 },
    fc.constantFrom(...strings),
    fc.string(),
  );
  const alike = {
    string: () =>
      putting(
        fc.oneof(
          { arbitrary: text, weight: 3 },
          text.map((tail) => value + tail),
        ),
      ),
    number: () => putting(fc.oneof(fc.constantFrom(...NUMBERS), fc.nat(200))),
    boolean: () => putting(fc.constant(!value)),
    object: () =>
      fc.oneof(
        fc.constantFrom(
          (own) => [own, own],
          (own) => [Array.isArray(own) ? [] : {}],
        ),
        text.map((key) => (own) => [
          own &&
            Object.fromEntries(
              Object.entries(own).map(([name, inner], index) => [index ? name : key, inner]),
            ),
        ]),
      ),
  }[typeof value]();
  return fc.oneof(
    { arbitrary: alike, weight: 8 },
    fc.constantFrom(
      () => [],
      () => [null],
    ),
    putting(fc.jsonValue({ maxDepth: 1 })),
  );
}

/** A valid value with one to three of its parts replaced, dropped or doubled. */
export function mutatedValue(valid) {
  const places = [...placesIn(valid)];
  const strings = ["a", ...places.map(({ value }) => value).filter((value) => typeof value === "string")];
  const mutation = fc.oneof(
    ...places.map(({ path, value }) => fc.tuple(fc.constant(path), changesOf(value, strings))),
  );
  return fc
    .array(mutation, { minLength: 1, maxLength: 3 })
    .map((mutations) =>
      mutations.reduce((value, [path, change]) => changed(value, path, change)[0] ?? null, valid),
    );
}

const TOKENS = [
  ...'{}[]",:\\\n\r\0+-@ 09',
  "\ufeff",
  "```",
  "\\ud800",
  "1e999",
  "@@ -1 +1 @@\n",
  "--- ",
  "\\ No newline\n",
];

/** A valid text with some bytes cut, overwritten or put in, or else bytes of no meaning. */
export function mutatedBytes(valid) {
  const bytes = Buffer.from(valid);
  const place = fc.noBias(fc.nat(bytes.length));
  const inserted = fc.oneof(fc.constantFrom("", ...TOKENS), fc.uint8Array({ maxLength: 3 }));
  const splice = (text, [at, cut, more]) =>
    Buffer.concat([text.subarray(0, at), Buffer.from(more), text.subarray(at + cut)]);
  const spliced = fc.array(fc.tuple(place, fc.nat(8), inserted), { minLength: 1, maxLength: 3 });
  return fc.oneof(
    { arbitrary: spliced.map((splices) => splices.reduce(splice, bytes)), weight: 6 },
    place.map((end) => bytes.subarray(0, end)),
    fc.uint8Array({ maxLength: 200 }).map((raw) => Buffer.from(raw)),
  );
}

/** A valid text with lines dropped, doubled or moved, or a word or number in them replaced. */
export function mutatedLines(valid) {
  const lines = valid.split(/(?<=\n)/);
  const place = fc.noBias(fc.nat(lines.length - 1));
  const mutation = fc.oneof(
    place.map((at) => (all) => all.toSpliced(at, 1)),
    fc.tuple(place, place).map(
      ([at, from]) =>
        (all) =>
          all.toSpliced(at, 0, lines[from]),
    ),
    fc.tuple(place, fc.constantFrom(/\d+/, /(?<=\+)\d+/, /(?<=,)\d+/), fc.constantFrom(...NUMBERS)).map(
      ([at, number, other]) =>
        (all) =>
          all.map((line, index) => (index === at ? line.replace(number, other) : line)),
    ),
    fc.tuple(fc.constantFrom(...new Set(valid.match(/[\w/]+\.\w+/g))), fc.constantFrom(...STRINGS)).map(
      ([path, other]) =>
        (all) =>
          all.map((line) => line.split(path).join(other)),
    ),
  );
  return fc
    .array(mutation, { minLength: 1, maxLength: 3 })
    .map((mutations) => Buffer.from(mutations.reduce((all, mutate) => mutate(all), lines).join("")));
}

/** Both kinds of damage to a JSON document, or with `write` to another spelling of it. */
export const mutatedJson = (valid, write = JSON.stringify) =>
  fc.oneof(
    { arbitrary: mutatedValue(valid).map((value) => Buffer.from(write(value))), weight: 3 },
    mutatedBytes(write(valid)),
  );

/** For the few runs of the real command, which should not be spent on the schema. */
export function mostlyValid(valid, schema, write = JSON.stringify) {
  const accepted = mutatedValue(valid).filter((value) => schema.safeParse(value).success);
  return fc.oneof(
    { arbitrary: accepted.map((value) => Buffer.from(write(value))), weight: 4 },
    mutatedJson(valid, write),
  );
}

export const asJsonl = (value) =>
  [value]
    .flat()
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");
