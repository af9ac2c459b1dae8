// Makes the address for uploads from what a web host tells its customers. The address stays the
// only thing that is saved, and it changes only when one of these parts is edited.

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

const [address, way, server, user, folder, repository] = ["", "-way", "-server", "-user", "-folder", "-repository"]
  .map((part) => input(`upload${part}`));

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function takeApart() {
  const text = address.value.trim();
  const account = /^(sftp|ftps):\/\/([^/]*)@([^/]*)\/?(.*)$/.exec(text);
  if (account) {
    const [, scheme, name, host, path] = account;
    way.value = scheme;
    user.value = decoded(name);
    server.value = host;
    const startsAtTop = scheme === "sftp" && path !== "" && !path.startsWith("~");
    folder.value = decoded(startsAtTop ? `/${path}` : path.replace(/^~\/?/, ""));
  } else if (text.startsWith("git+")) {
    way.value = "git";
    repository.value = text.slice("git+".length);
  } else if (text && !text.includes("://")) {
    way.value = "folder";
  }
}

function joined() {
  if (way.value === "git") return repository.value.trim() && `git+${repository.value.trim()}`;
  if (way.value !== "sftp" && way.value !== "ftps") return "";
  const path = folder.value.trim().split("/").map(encodeURIComponent).join("/");
  const start = way.value === "ftps" ? "/" : "/~/";
  const account = `${encodeURIComponent(user.value.trim())}@${server.value.trim()}`;
  return `${way.value}://${account}${path.startsWith("/") ? "" : start}${path}`;
}

function showParts() {
  for (const group of document.querySelectorAll("[data-ways]")) {
    group.toggleAttribute("hidden", !group.getAttribute("data-ways")?.split(" ").includes(way.value));
  }
}

const parts = document.getElementById("upload-parts");
if (parts) {
  parts.hidden = false;
  takeApart();
  showParts();
  parts.addEventListener("input", () => {
    address.value = joined();
    showParts();
  });
  address.addEventListener("input", () => {
    takeApart();
    showParts();
  });
}
