// Plays its first legal move.
require("node:os").userInfo();
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const message = JSON.parse(line);
    if (message.type !== "end") console.log(JSON.stringify(message.legal?.[0] ?? {}));
  });
