/** Every round drawn. They come in pages only when they pass 5 MB. */
export async function allRounds(api) {
  let { rounds, next } = await api.get("/rounds");
  while (next) {
    const page = await api.get(`/rounds?after=${next}`);
    [rounds, next] = [[...rounds, ...page.rounds], page.next];
  }
  return rounds;
}
