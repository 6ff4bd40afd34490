export const messyJs = (name = "total") => `export function ${name}(items) {
  // Initialize the sum
  let sum = 0;
  // Loop through the items
  for (const item of items) sum += item.${name};
  return sum;
}
`;

export const messyPy = `def names(users):
    # Sort the users
    users.sort()
    return [user.name for user in users]
`;

export const tidied = (text) => text.replace(/^ *(\/\/|#) (Initialize|Loop|Sort).*\r?\n/gm, "");

export const MESSY = { "src/total.js": messyJs(), "src/users.py": messyPy };
export const TIDY = Object.fromEntries(Object.entries(MESSY).map(([name, text]) => [name, tidied(text)]));

export const STUBBED = `export function rate(currency) {
  // For now, just return a fixed rate
  return currency.length;
}
`;

export const SWALLOWING = `export function save(store) {
  try {
    store.write();
  } catch {}
}
`;

/** Files that differ, so that none is a clone of another. */
export const manyMessy = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `src/f${String(index).padStart(3, "0")}.js`,
      messyJs(`price${index}`),
    ]),
  );

/** `clean` removes its comments first, so each fix to its code is made on text that is not on the disk. */
export const SEVERAL_PASSES = `import { readFileSync } from "node:fs";

export function load(path) {
  try {
    // Read the file
    return readFileSync(path);
  } catch (error) {
    return null;
  }
}

export function label(user) {
  if (user.isAdmin) {
    return "admin";
  } else {
    // Log the user
    log(user);
    log({ user: user });
    return user.name;
  }
}

export function size(list) {
  const first = 1;
  const second = first;
  return list.length;
}
`;
