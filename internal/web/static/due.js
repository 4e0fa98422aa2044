// Replaces the pregnancies on record with the node's answer, when that comes.
const pending = document.getElementById("pending");
const source = pending?.querySelector("a");
if (pending && source) {
  fetch(source.href)
    .then((reply) => reply.text())
    .then((html) => {
      const answer = new DOMParser().parseFromString(html, "text/html");
      const problem = answer.querySelector(".problem");
      const pregnancies = answer.getElementById("pregnancies");
      if (problem) pending.replaceWith(problem);
      else if (pregnancies) document.getElementById("pregnancies")?.replaceWith(pregnancies);
    })
    .catch(() => {
      pending.textContent = "This is what is on record. cattery has stopped, so the node could not be asked.";
    });
}
