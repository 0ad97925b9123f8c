// The replay page: one recording, with its step in the address.
/* global byId, pageData, originOf, Player, connectControls, showRecording */

const recording = /** @type {Recording} */ (pageData());
const player = new Player(rememberStep);

/** Browsers ration changes to the address, so it is not done at every move. */
function rememberStep() {
  if (location.hash !== `#step=${player.step}`) history.replaceState(null, "", `#step=${player.step}`);
}

function recallStep() {
  player.pauseAt(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

byId("comment").append(recording.comment ?? "");
if (byId("comment").scrollHeight > byId("comment").clientHeight) byId("comment").tabIndex = 0;
byId("origin").append(...originOf(recording));
showRecording(player, recording);
connectControls(player, document.documentElement);
for (const type of ["click", "keyup", "change"]) document.addEventListener(type, rememberStep);
addEventListener("hashchange", recallStep);
recallStep();
