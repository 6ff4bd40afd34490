import { inspect } from "node:util";

// ==================== Helpers ====================

/** Calculates the total. */
export function calculateTotal(prices: number[], isMember: boolean): number {
  // Initialize the total
  let total = 0;
  // Loop through the prices
  for (const price of prices) total += price;
  // console.log("total", total);
  if (isMember) {
    // Round down, because the card processor rejects fractions of a cent
    return Math.floor(total * 0.9);
  } else {
    const result = Math.floor(total);
    return result;
  }
}
