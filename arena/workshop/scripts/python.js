// Starts Python in a worker, gives it one job at a time, and ends it if nothing else helps.
//
// A bot can make the worker say anything. So what it says is only ever shown, as text, and a file
// is read for the editor only by a worker in which no bot has run.

import { data } from "../../report/scripts/data.js";
import { html } from "../../report/scripts/dom.js";
import { whileLoading } from "./alerts.js";

const POLL_MS = 500;
const GRACE_POLLS = 4;
const SILENT_POLLS = (1000 * data.seconds_for_an_answer) / POLL_MS + GRACE_POLLS;

async function download() {
  const entries = Object.entries(data.python).map(async ([name, [address, integrity]]) => {
    const answer = await fetch(address, { integrity, priority: "low" });
    if (!answer.ok) throw new Error(`${address}: ${answer.status}`);
    return [name, await answer.arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(entries));
}

// The frame's sandbox takes away the page's origin, with its cookies and storage. Its policy takes
// away the network. Removing it ends the worker, whatever that is doing.
async function startWorker(files) {
  const frame = html("iframe", { sandbox: "allow-scripts", srcdoc: data.frame, hidden: true });
  await new Promise((resolve) => {
    frame.addEventListener("load", resolve);
    document.body.append(frame);
  });
  const { port1: port, port2 } = new MessageChannel();
  const source = encodeURIComponent(new TextDecoder().decode(files["worker.js"]));
  frame.contentWindow.postMessage(`data:text/javascript,${source}`, "*", [port2]);
  port.postMessage({ files, main: data.starter.main });
  const { crash } = await new Promise((resolve) => {
    port.onmessage = (event) => resolve(event.data);
  });
  if (crash) throw new Error(crash);
  return { frame, port, hasRunABot: false };
}

const downloaded = download();
let worker;

function start() {
  document.body.dataset.python = "starting";
  worker = whileLoading("Python", downloaded.then(startWorker));
  worker.then((started) => {
    document.body.dataset.python = started ? "ready" : "failed";
  });
}

function restart(frame) {
  frame.remove();
  start();
}

// Resolves when the worker has ended the job, or has had to be ended itself.
function follow({ frame, port }, request, onStep, signal) {
  return new Promise((resolve) => {
    const ending = {};
    let silentPolls = 0;
    let pollsSinceStop = 0;
    let lastPlace = {};

    function finish(mustRestart) {
      clearInterval(timer);
      port.onmessage = null;
      signal.removeEventListener("abort", stop);
      if (mustRestart) restart(frame);
      resolve(signal.aborted ? { isStopped: true } : ending);
    }

    // Polls are counted instead of seconds, so that a laptop's sleep is not held against a bot.
    const timer = setInterval(() => {
      if (signal.aborted || ending.stuck) pollsSinceStop++;
      if (++silentPolls <= SILENT_POLLS && pollsSinceStop <= GRACE_POLLS) return;
      ending.stuck ??= { ...lastPlace, isGuess: true };
      finish(true);
    }, POLL_MS);
    const stop = () => port.postMessage({ stop: true });
    signal.addEventListener("abort", stop);
    port.onmessage = ({ data: { step, done, place, ...news } }) => {
      silentPolls = 0;
      lastPlace = place ?? lastPlace;
      for (const kind of ["stuck", "error", "crash"]) ending[kind] ??= news[kind];
      if (done || news.crash) finish(!done);
      else if (step && !signal.aborted) onStep(step);
    };
    port.postMessage(request);
  });
}

let newest = new AbortController();
let queue = Promise.resolve();

export function stopJob() {
  newest.abort();
}

// Stops the job before it. Resolves to how it ended: with `isStopped`, `stuck`, `error` or `crash`,
// or with none of them.
export function runJob(job, args, onStep) {
  stopJob();
  newest = new AbortController();
  const { signal } = newest;
  const stopped = new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve({ isStopped: true }));
  });
  queue = queue.then(async () => {
    let started = await worker;
    if (job === "open_file" && started?.hasRunABot) {
      restart(started.frame);
      started = await worker;
    }
    if (!started) return { error: "Python could not start. The top of the page says why." };
    if (signal.aborted) return stopped;
    started.hasRunABot ||= "code" in args;
    return follow(started, { job, args }, onStep, signal);
  });
  return Promise.race([queue, stopped]);
}

start();
