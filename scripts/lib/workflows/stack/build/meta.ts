import {
  type BuiltSlice,
  type Meta,
  type Prose,
  proseFields,
  type Slice,
  type SomeProse,
} from "../../../../../schemas/stack.ts";
import { FORMAT } from "../../../../../schemas/stored.ts";

/** Each field from the first source that states it. */
export const proseFrom = (...sources: (SomeProse | undefined)[]): Prose =>
  Object.fromEntries(
    proseFields.map((field) => [field, sources.find((one) => one?.[field])?.[field] ?? ""]),
  ) as Prose;

/** The `meta.json` of a build, with all that people wrote in the earlier one. */
export function metaOf(
  prefix: string,
  base: string,
  slices: Slice[],
  built: BuiltSlice[],
  earlier: Meta | undefined,
): Meta {
  const written = new Map<string, SomeProse>([
    ...Object.entries(earlier?.retired ?? {}),
    ...(earlier?.slices ?? []).map((slice) => [slice.slug, slice] as const),
  ]);
  const branches = built.map(({ branch }) => branch);
  const retired = [...written]
    .filter(([slug]) => !slices.some((slice) => slice.slug === slug))
    .map(([slug, prose]) => [slug, proseFrom(prose)] as const)
    .filter(([, { lane, ...text }]) => Object.values(text).some(Boolean));
  return {
    ...earlier,
    format: FORMAT,
    prefix,
    branches,
    slices: slices.map((slice, index) => {
      const own = {
        slug: slice.slug,
        label: slice.title,
        base: branches[index - 1] ?? base,
        head: branches[index] ?? "",
      };
      return { ...own, ...written.get(slice.slug), ...own, ...proseFrom(written.get(slice.slug), slice) };
    }),
    retired: retired.length > 0 ? Object.fromEntries(retired) : undefined,
  };
}
