// Fees, which the server counts in hundredths of any currency.

/** "$20", or "€12.50". */
export function money(cents, currency = "USD") {
  const digits = cents % 100 ? 2 : 0;
  const style = { style: "currency", currency, minimumFractionDigits: digits, maximumFractionDigits: digits };
  return (cents / 100).toLocaleString([], style);
}

/** A single pays half a team's fee, and any odd cent. */
export const singlesFee = (cents) => Math.ceil(cents / 2);
