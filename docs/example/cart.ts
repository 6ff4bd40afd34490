export interface Item {
  price: number;
  quantity: number;
}

// ============================================================
// Helpers
// ============================================================

/**
 * Calculates the total.
 */
export function calculateTotal(items: Item[]): number {
  // Initialize the total
  let total = 0;
  // Loop through the items
  for (const item of items) {
    // console.log("adding", item);
    total += item.price * item.quantity;
  }
  // Round up, because the card processor rejects fractions of a cent
  return Math.ceil(total);
}
