//! Draws the results as an SVG bar chart: CPU time on the left, whole-frame time on the right.

use crate::shared::report::Row;
use crate::table::{milliseconds, software_warning};

const WIDTH: f64 = 820.0;
const ROW_HEIGHT: f64 = 20.0;
const BAR_WIDTH: f64 = 270.0;
/// A column of the chart: its heading, the x at which its bars start, and the time that it plots.
type Column = (&'static str, f64, fn(&Row) -> f64);
const COLUMNS: [Column; 2] = [
    ("CPU in the library, ms a frame", 120.0, |row| row.cpu_ms),
    ("Whole frame, ms", 470.0, |row| row.frame_ms),
];

pub fn svg(rows: &[Row]) -> String {
    let text = |x: f64, y: f64, style: &str, content: &str| {
        let content = content.replace('&', "&amp;").replace('<', "&lt;");
        format!("<text x=\"{x:.1}\" y=\"{y}\" {style}>{content}</text>\n")
    };
    let mut y = 28.0;
    let mut body: String = COLUMNS
        .iter()
        .map(|(heading, x, _)| text(*x, y, "font-weight=\"bold\"", heading))
        .collect();
    for scene in rows
        .chunk_by(|a, b| (&a.scene, a.count) == (&b.scene, b.count))
        .filter(|scene| scene.len() > 1)
    {
        y += ROW_HEIGHT * 1.5;
        body += &text(
            16.0,
            y,
            "font-weight=\"bold\"",
            &format!("{}, {}", scene[0].scene, scene[0].count),
        );
        for row in scene {
            y += ROW_HEIGHT;
            body += &text(110.0, y, "text-anchor=\"end\"", &row.renderer);
            let color = if row.renderer == "sprightly" { "#c8552b" } else { "#9aa3b8" };
            for (_, x, metric) in COLUMNS {
                let width = BAR_WIDTH * metric(row)
                    / scene.iter().map(metric).fold(f64::MIN_POSITIVE, f64::max);
                body += &format!(
                    "<rect x=\"{x}\" y=\"{}\" width=\"{width:.1}\" height=\"14\" fill=\"{color}\"/>\n",
                    y - 12.0
                );
                body += &text(x + width + 6.0, y, "", &milliseconds(metric(row)));
            }
        }
    }
    let adapter = rows.first().map_or("", |row| &row.adapter);
    body += &text(
        16.0,
        y + 32.0,
        "fill=\"#4d566e\"",
        &format!("Medians; shorter is better. Each scene has its own scale. {adapter}"),
    );
    if let Some(warning) = software_warning(rows) {
        y += ROW_HEIGHT;
        body += &text(16.0, y + 32.0, "fill=\"#4d566e\"", warning);
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{}\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#12101c\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n",
        y + 48.0
    )
}
