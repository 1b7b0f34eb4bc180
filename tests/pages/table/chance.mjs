// What the random evenings are made of.

/** Lehmer's generator, since `Math.random` takes no seed. */
export function seeded(seed) {
  let state = (seed * 2654435761) % 2147483647;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

// No two hands of an evening have the same figures, so the figures say which hand was played.
export const nameOf = ({ ns, ew }) => String([ns.tricks[0], ns.bids[0], ew.bids[0]]);
export const figuresAt = (count) => [5 + (count % 4), 2 + (Math.floor(count / 4) % 6), 2 + Math.floor(count / 24)];
