/** What `use` gives, or null if the browser's storage is full, or is refused to an embedded page. */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
