// Opens a bot from a file, and saves it to one.

import { data } from "../../report/scripts/data.js";
import { html } from "../../report/scripts/dom.js";
import { showResult } from "./code_page.js";
import { runJob, stopJob } from "./python.js";
import { badEnding, headline, makeProgress } from "./results.js";
import { replaceDraft } from "./work.js";

const MOST_FILE_BYTES = 5_000_000;
const MOST_LETTERS = 200_000;

const fileName = (name) => html("code", {}, name);

// An ordinary file need not wait for Python, which reads notebooks, zips and other encodings.
// A control character or an undecodable byte shows that a file is not plain UTF-8.
function plainCode(name, bytes) {
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  return /\.py$/i.test(name) && !/[^\P{Cc}\t\n]|\ufffd/u.test(text) ? text : null;
}

async function readByPython(name, bytes) {
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  let read = {};
  showResult(makeProgress("Reading the file…").element);
  const ending = await runJob("open_file", { name, content }, (step) => {
    read = step;
  });
  return { ...read, ...ending };
}

async function read(file) {
  const tooLarge = { error: `${file.name} is too large for the workshop. Is it the right file?` };
  if (file.size > MOST_FILE_BYTES) return tooLarge;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const code = plainCode(file.name, bytes);
  const found = code === null ? await readByPython(file.name, bytes) : { code };
  return found.code?.length > MOST_LETTERS ? tooLarge : found;
}

export async function openFile(file) {
  stopJob();
  const unreadable = () => ({ error: `${file.name} cannot be read. Choose it again.` });
  const { code, left_out = [], ...ending } = await read(file).catch(unreadable);
  const trouble = badEnding(ending);
  if (trouble) return showResult(...trouble, html("p", {}, "Your code is as it was."));
  replaceDraft(String(code));
  const missing = left_out.filter((path) => !data.starter.helpers.includes(path));
  showResult(
    headline("good", "Opened ", fileName(file.name)),
    html("p", {}, "The code that you had before is under Versions."),
    missing.length > 0 &&
      html(
        "p",
        { class: "finding warning" },
        "The workshop holds one file, so these were left out: ",
        fileName(missing.join(", ")),
      ),
  );
}

export function save(code) {
  const { main, helpers, zip } = data.starter;
  const href = URL.createObjectURL(new Blob([code], { type: "text/x-python" }));
  html("a", { href, download: main.split("/").at(-1) }).click();
  if (!helpers.length) return;
  showResult(
    headline("good", "Saved ", fileName(main)),
    html("p", {}, "Your bot also needs ", fileName(helpers.join(", ")), "."),
    html(
      "p",
      {},
      "To run it on a computer, unzip ",
      html("a", { href: new URL(`../../${zip}`, import.meta.url), download: "" }, "the starter"),
      ", and put your file in its folder, in place of the old one.",
    ),
  );
}
