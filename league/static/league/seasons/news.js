// Copies the night's news, and draws it as a picture. The browser draws it, because it has fonts for every name.
const WIDTH = 1080;
const MARGIN = 72;
const [FELT, LIGHT, CREAM, MUTED, GOLD, DARK] = ["#0d4029", "#14603b", "#faf7ee", "#c6d9c9", "#f2c75c", "#15211b"];

const bulletin = JSON.parse(document.getElementById("bulletin").textContent);
const style = getComputedStyle(document.documentElement);
const sans = (size, weight = 400) => `${weight} ${size}px ${style.getPropertyValue("--sans")}`;
const serif = (size) => `700 ${size}px ${style.getPropertyValue("--serif")}`;

document.getElementById("copy").addEventListener("click", () => {
  const text = document.getElementById("news-text");
  text.select();
  text.setSelectionRange(0, text.value.length);
  // The clipboard API is missing over plain HTTP.
  document.getElementById("copied").hidden = !document.execCommand("copy");
});

/** Breaks between words, or inside one that is too long by itself, as a Chinese sentence is. */
function wrap(pen, text, width) {
  const fits = (line) => pen.measureText(line.trimEnd()).width <= width;
  const lines = [""];
  for (const piece of text.split(" ").flatMap((word) => (fits(word) ? [`${word} `] : [...word, " "]))) {
    if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

/** Returns the height that it took. */
function draw(pen) {
  let y = MARGIN;
  const write = (text, font, colour, leading, x = MARGIN, width = WIDTH - MARGIN - x) => {
    Object.assign(pen, { font, fillStyle: colour, textAlign: "left", textBaseline: "middle" });
    for (const line of text ? wrap(pen, text, width) : []) {
      pen.fillText(line, x, y + leading / 2);
      y += leading;
    }
  };
  write(bulletin.club, sans(38, 600), GOLD, 54);
  write(bulletin.heading, serif(72), CREAM, 88);
  write(bulletin.date, sans(36), MUTED, 54);
  for (const { title, lines } of bulletin.sections) {
    y += 40;
    write(title, serif(42), GOLD, 56);
    pen.fillStyle = "#ffffff30";
    pen.fillRect(MARGIN, y + 4, WIDTH - 2 * MARGIN, 2);
    y += 14;
    for (const [mark, name, figure] of lines) {
      y += 8;
      const first = mark === "1" || mark === "★";
      pen.fillStyle = first ? GOLD : "#00000040";
      pen.beginPath();
      pen.arc(MARGIN + 29, y + 28, 29, 0, 2 * Math.PI);
      pen.fill();
      Object.assign(pen, { font: sans(mark.length > 1 ? 25 : 32, 700), fillStyle: first ? DARK : CREAM, textAlign: "center" });
      pen.fillText(mark, MARGIN + 29, y + 30, 52);
      Object.assign(pen, { font: sans(mark[0] === "▲" ? 32 : 42, mark[0] === "▲" ? 400 : 700), fillStyle: CREAM, textAlign: "right" });
      pen.fillText(figure, WIDTH - MARGIN, y + 29);
      write(name, sans(42, 600), CREAM, 58, MARGIN + 82, WIDTH - 2 * MARGIN - 106 - pen.measureText(figure).width);
      y += 4;
    }
  }
  if (bulletin.next || bulletin.link) y += 44;
  write(bulletin.next, sans(36, 600), CREAM, 50);
  write(bulletin.link, sans(32), MUTED, 50);
  return y + MARGIN;
}

// A canvas doesn't wait for a font, as a page does.
const words = JSON.stringify(bulletin);
await Promise.allSettled([sans(40), serif(40)].map((font) => document.fonts.load(font, words)));
const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, lang: bulletin.language });
const pen = canvas.getContext("2d");
canvas.height = draw(pen);
const glow = pen.createRadialGradient(WIDTH / 2, 0, 0, WIDTH / 2, 0, WIDTH);
glow.addColorStop(0, LIGHT);
glow.addColorStop(1, FELT);
pen.fillStyle = glow;
pen.fillRect(0, 0, WIDTH, canvas.height);
draw(pen);
document.getElementById("picture").src = document.getElementById("save-picture").href = canvas.toDataURL("image/png");
