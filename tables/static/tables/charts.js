// Draws each .plot from its own table of numbers, so that the two can't disagree.
(() => {
  // Each has a contrast of 3:1 on both the light and the dark page. Dashes and marks tell lines apart without colour.
  const COLOURS = ["#2a9160", "#d1541f", "#3b82d0", "#b0609f", "#a17d0a", "#14909c", "#dc4668", "#7d867b"];
  const DASHES = [[], [8, 4], [2, 3], [10, 3, 2, 3]];
  const MARKS = ["circle", "rect", "triangle", "rectRot", "crossRot", "star", "cross", "rectRounded"];

  const texts = (cells) => [...cells].map((cell) => cell.textContent);
  const shortened = (text) => ([...text].length > 24 ? `${[...text].slice(0, 23).join("")}…` : text);

  function draw(plot) {
    const table = plot.querySelector("table");
    const [across, ...lines] = texts(table.tHead.rows[0].cells);
    const rows = [...table.tBodies[0].rows].map((row) => texts(row.cells));
    const style = getComputedStyle(plot);
    const color = style.getPropertyValue("--muted");
    const canvas = plot.querySelector("canvas");
    const markEvery = Math.ceil(rows.length / 12);
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, {
      type: "line",
      data: {
        labels: rows.map((row) => row[0]),
        datasets: lines.map((line, at) => ({
          label: shortened(line),
          data: rows.map((row) => (row[at + 1] === "" ? null : Number(row[at + 1].replace(",", ".")))),
          borderColor: COLOURS[at],
          backgroundColor: COLOURS[at],
          borderDash: DASHES[at % DASHES.length],
          borderWidth: 2,
          pointStyle: MARKS[at],
          pointRadius: ({ dataIndex }) => (dataIndex % markEvery ? 0 : 3.5),
        })),
      },
      options: {
        locale: document.documentElement.lang,
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: "index", intersect: false },
        plugins: { legend: { display: lines.length > 1, position: "bottom", labels: { color, usePointStyle: true } } },
        scales: {
          x: { title: { display: true, text: across, color }, ticks: { color, maxRotation: 0, autoSkipPadding: 16 }, grid: { display: false } },
          y: { beginAtZero: true, ticks: { color, precision: 0 }, grid: { color: style.getPropertyValue("--line") } },
        },
      },
    });
  }

  const drawAll = () => document.querySelectorAll(".plot").forEach(draw);
  drawAll();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
  new MutationObserver(drawAll).observe(document.documentElement, { attributeFilter: ["class"] }); // the admin's switch
})();
