/** One of the values that `selfContainedPage` wrote into the page. */
export const jsonIn = <Value>(id: string): Value =>
  JSON.parse(document.getElementById(id)?.textContent ?? "");
