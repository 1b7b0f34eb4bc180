/** The rounds and a bracket's games come in pages, but only when they pass 5 MB. This joins them. */
export async function whole(api, path, list) {
  let all = await api.get(path);
  while (all.next) {
    const page = await api.get(`${path}?after=${all.next}`);
    all = { ...page, [list]: [...all[list], ...page[list]] };
  }
  return all;
}
