// What the arena put in this page.

export const data = JSON.parse(document.getElementById("contents").textContent);
export const reference = data.reference;

export async function eventsOf(game) {
  const bytes = Uint8Array.from(atob(game.events), (letter) => letter.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).json();
}
