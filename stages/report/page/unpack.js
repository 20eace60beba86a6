// Reads a section in the form that pack.go describes.

/** @typedef {{ path: string[], form: "texts" | "numbers" | "deltas", size: number }} Slot */

/** @param {string} base64 */
async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Returns a function that reads the next column of numbers.
 * @param {Uint8Array} bytes */
function numberReader(bytes) {
  let at = 0;
  return (/** @type {Slot} */ { form, size }) => {
    const column = [];
    for (let row = 0, base = 0; row < size; row++) {
      let zigzag = 0;
      for (let shift = 0, more = true; more; shift += 7, at++) {
        zigzag |= (bytes[at] & 0x7f) << shift;
        more = bytes[at] > 0x7f;
      }
      const number = (base + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
      column.push(number);
      if (form === "deltas") base = number;
    }
    return column;
  };
}

/** @param {string} packed */
export async function unpack(packed) {
  const [text, numbers] = await Promise.all(packed.split(" ").map(inflate));
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true }), readNumbers = numberReader(numbers);
  let at = 0;
  const readText = (/** @type {number} */ size) => decoder.decode(text.subarray(at, at += size));
  const { value, columns } = JSON.parse(readText(text.indexOf(0x0a) + 1));
  for (const slot of /** @type {Slot[]} */ (columns)) {
    const table = slot.path.slice(0, -1).reduce((outer, name) => outer[name], value);
    table[slot.path[slot.path.length - 1]] = slot.form === "texts" ? readText(slot.size).split("\0").slice(0, -1) : readNumbers(slot);
  }
  return value;
}
